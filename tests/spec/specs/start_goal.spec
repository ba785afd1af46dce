H W K
S_1
:
S_H
T

1 <= H, W <= 1000
0 <= K <= 1000
S_i is a string of length W over .#SG
S has exactly 1 'S'
S has exactly 1 'G'
T is a string of length W over 01?
T has at least K '1'
T has at most 2 '?'
