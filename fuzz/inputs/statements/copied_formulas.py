class CopiedFormulas:
    def __init__(self, text: str) -> None:
        self._text = text

    def restored(self, lines: list[str], first_line: int) -> list[tuple[int, str]]:
        return list(enumerate(lines, first_line))
