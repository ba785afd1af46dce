Q
t_1 x_1
:
t_Q x_Q

1 <= Q <= 1000
t_i is 1 or 2
If t_i = 1, then 1 <= x_i <= 10^9
If t_i = 2, then 0 <= x_i <= 5
