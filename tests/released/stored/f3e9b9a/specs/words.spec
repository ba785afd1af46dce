N
S_1
:
S_N

1 <= N <= 1000
S_i is a string over a-c
1 <= |S_i| <= 10
S is distinct
