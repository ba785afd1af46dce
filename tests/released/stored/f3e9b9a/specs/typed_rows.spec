N Q
t_1 u_1 v_1
:
t_Q u_Q v_Q

1 <= N, Q <= 2 * 10^5
t_i in {0, 1}
1 <= u_i, v_i <= N
