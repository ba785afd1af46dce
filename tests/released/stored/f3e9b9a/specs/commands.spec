Q
query_1
:
query_Q

query:
add S
query:
del S
query:
count

1 <= Q <= 1000
S is a string over A-Z0-9?
1 <= |S| <= 100
