x_1 y_1 x_2 y_2
t p

|x_i|, |y_i| <= 10^9
(x_1, y_1) != (x_2, y_2)
t in {1, 2, 5}
0 <= p <= 100
p has 3 decimals
