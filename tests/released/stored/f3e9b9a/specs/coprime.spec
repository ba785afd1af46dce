A B

1 <= A, B <= 10^9
gcd(A, B) = 1
