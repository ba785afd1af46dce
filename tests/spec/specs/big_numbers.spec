N
S_1
:
S_N

1 <= N <= 1000
S_i is a string over 0-9
1 <= |S_i| <= 1000
S_i has no leading zero
