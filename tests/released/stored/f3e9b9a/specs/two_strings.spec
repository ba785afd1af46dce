S
T

S, T are strings over a-z
1 <= |T| <= |S| <= 10^6
S != T
