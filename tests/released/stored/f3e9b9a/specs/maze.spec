H W
S_1
:
S_H
r c

1 <= H, W <= 2 * 10^5
H * W <= 2 * 10^5
S_i is a string of length W over .#
1 <= r <= H
1 <= c <= W
S_{r,c} = '.'
S_{1,1} = '.'
