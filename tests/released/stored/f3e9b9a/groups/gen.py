import sys

print(20)
print(*[int(sys.argv[1]) % 9 + 1] * 20)
