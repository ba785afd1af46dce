GOAL = (1, 2, 3, 4)


def moves(state):
    for k in range(2, len(state) + 1):
        yield state[:k][::-1] + state[k:]


def show(state):
    return " ".join(map(str, state)) + "\n"
