"""Find the letters that a statement explains one by one, as in "`#` is a wall, `.` is free"."""

import re
from collections.abc import Iterable

from fuzz.inputs.spec.wording.tokens import TokenKind, tokens

# How the words after a letter start. Chinese has one character in each token.
_EXPLAINS = re.compile(r"[表代为是—:]|is|denot|represent|mean|stand|indicat|mark|for|if")
# The word before a letter, as in "a wall is shown by `#`".
_MARKED_BY = ("by", "as")


def legends_in(sentences: Iterable[str]) -> list[set[str]]:
    """The letters of each legend. That is one sentence, or a list with one letter in each item."""
    legends: list[set[str]] = []
    is_in_list = False
    for sentence in sentences:
        words = tokens(sentence)
        texts = ["", *(word.text for word in words), ""]
        letters = {
            word.text
            for before, word, following in zip(texts, words, texts[2:], strict=False)
            if word.kind is TokenKind.QUOTED
            and re.fullmatch("[!-~]", word.text)
            and (_EXPLAINS.match(following) or before in _MARKED_BY)
        }
        # A browser's copy of a list has no quotes, as in "U: go up".
        letters |= set(re.findall(r"^[-*•\s]*([A-Z]) ?[:：]", sentence))
        if is_in_list and len(letters) == 1:
            legends[-1] |= letters
        elif letters:
            legends.append(letters)
        is_in_list = len(letters) == 1
    return legends
