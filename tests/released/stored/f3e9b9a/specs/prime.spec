P X

2 <= P <= 10^18
P is prime
0 <= X < P
