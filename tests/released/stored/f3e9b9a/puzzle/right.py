states, distance = {int(input())}, 0
while max(states) < 16 and not states & {0, 8}:
    states = {after % 16 for state in states for after in (state + 2, state * 2)}
    distance += 1
print(distance if max(states) < 16 else "never")
