N K
A_1 ... A_N
B_1 ... B_N
C_1 ... C_N

1 <= K <= N <= 10^5
0 <= A_i, B_i, C_i <= 10^6
1 <= A_2, A_3, ..., A_N <= 9
B_1, ..., B_K are distinct
C_2 < C_3 < ... < C_N
