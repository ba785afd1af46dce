def interact(text, solver):
    solver.send(text.strip())
    return solver.read() == str(2 * int(text)) or "that is not its double"
