T
case_1
:
case_T

case:
H W
S_1
:
S_H

1 <= T <= 100
1 <= H, W <= 1000
S_i is a string of length W over .#
sum of H * W <= 10^6
