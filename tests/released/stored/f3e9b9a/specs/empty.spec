N
S
A_1 ... A_N

0 <= N <= 50
S is a string of length N over ab
A_i in {-1, 1}
