def too_high(state):
    return 9
