N
S
T

1 <= N <= 10^6 - 1
S is a balanced bracket sequence of length N
T is a balanced bracket sequence over ()[]
1 <= |T| <= 999
