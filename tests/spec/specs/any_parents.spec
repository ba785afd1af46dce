N
P_2 ... P_N

2 <= N <= 2 * 10^5
P is a parent array
