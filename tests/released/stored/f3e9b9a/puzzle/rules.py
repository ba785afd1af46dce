"""A counter goes up by 2 or is doubled, modulo 16. One from 16 to 19 is stuck."""

GOALS = [0, 8]


def moves(state):
    if state < 16:
        yield (state + 2) % 16
        yield state * 2 % 16


def unmoves(state):
    return [before for before in range(16) if state in moves(before)]


def show(state):
    return f"{state}\n"


def read(text):
    if not 0 <= int(text) < 20:
        raise ValueError("it must be from 0 to 19")
    return int(text)


def answer(distance):
    return "never" if distance is None else str(distance)


def scramble(random):
    return random.randrange(20)
