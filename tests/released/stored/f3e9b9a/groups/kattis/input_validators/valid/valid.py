import sys

sys.exit(42 if int(input()) == len(input().split()) else 43)
