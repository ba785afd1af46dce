"""The English phrases for the letters that a string may have.

`engine` explains the patterns, and `common` the kinds.
"""

import re
import string

from fuzz.inputs.spec.wording.common import nothing, says
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.english_words import EXPLAINS, LETTERS, MADE_OF
from fuzz.inputs.spec.wording.facts import (
    GRID,
    STRING,
    Constraint,
    about,
    letters_between,
    over,
)

_LATIN = "[english/latin] [alphabet] [letters?/characters?/alphabets?] [(of/from) [the] [english/latin] alphabet]"

# fmt: off
PHRASES = [
    Phrase("letter_class", f"(lowercase/small|lower case/cased) {_LATIN}|english/latin (lowercase/small|lower case) letters?/characters?", "lowercase English letters", string.ascii_lowercase),
    Phrase("letter_class", f"(uppercase/capital|upper case/cased) {_LATIN}|english/latin (uppercase/capital|upper case) letters?/characters?", "capital Latin letters", string.ascii_uppercase),
    Phrase("letter_class", f"((lowercase/small|lower [case]) and/or (uppercase/capital|upper case)|(uppercase/capital|upper [case]) and/or (lowercase/small|lower case)) {_LATIN}", "uppercase and lowercase letters", string.ascii_letters),
    Phrase("letter_class", "[decimal] digits?", "digits", string.digits),
    Phrase("letter", "from/between <first:letter_end> to/and/through <last:letter_end> [[','] inclusive/inclusively]", "from 'a' to 'e'", letters_between),
    Phrase("letter", "zeros?/zeroes", "zeros", "0"),
    Phrase("letter", "ones", "ones", "1"),
    Phrase("letter", "question marks?", "question marks", "?"),
    Phrase("letter", "dots?", "dots", "."),
    Phrase("letter", "asterisks?", "asterisks", "*"),
    Phrase("letter", "(opening/open and closing/close|left and right) (parentheses|round brackets)", "opening and closing parentheses", "()"),
    Phrase("plural", "[<apostrophe>] <name>", "s", lambda name="s": "" if name == "s" else None),
    Phrase("apostrophe", "<word>", "’", lambda word: "" if word in ("'", "’") else None),
    Phrase("letter", "(<first:quoted>|<first:number>) [',' (<quoted>|<number>)] [','] '...' [','] (<last:quoted>|<last:number>)", "1, 2, ..., 9", letters_between),
    Phrase("letters", f"[the/a] [{LETTERS}|digits?|dots?/asterisks?/plus/minus &<quoted>|question marks? &<quoted>] <letter> [<plural>] [{LETTERS}] ['(' without [the] quotes ')'] [<gloss>] [(<and>|<or>|[','] and '/' or) <letters>]", "'a', 'b' and 'c'", lambda letter, letters="": letter + letters),
    Phrase("gloss", f"'(' !<chain> <~end_of_gloss> ')'|([','] [which] ({EXPLAINS}|for/if)|'—') <~end_of_gloss> &<next_letter>", "(an empty cell)"),
    Phrase("end_of_gloss", "')'|'('|<next_letter>|<quoted>|<relation>|at least/most|exactly/once", "or '#'"),
    Phrase("next_letter", "(<and>|<or>) <quoted>", "or '#'"),
    # The class only says what sort of letters are listed, as in "the digits 0 and 1".
    Phrase("alphabet_part", "[the/a] <letter_class> [':'] <letters>|[the] <letter_class> '(' <letters> ')'", "the digits 0 and 1", "{letters}"),
    Phrase("alphabet_part", "[the] first <number> <letter_class> ['(' [i.e.|ie '.'] <letter> ')']", "the first 5 lowercase letters", lambda number, letter_class: letter_class[: int(number)] if number.isdigit() else None),
    Phrase("remark", f"the strings? (will/does/do not|doesn't|won't) contain any other {LETTERS}|{LETTERS}/digits [in the same line] are not separated [by/with [any] spaces/delimiters]", "the string does not contain any other letters", nothing),
    Phrase("alphabet_part", "[the/a/an] <letter_class>", "digits", "{letter_class}"),
    Phrase("alphabet_part", f"[the] [following] [<size> kinds of] [{LETTERS}] [':'] <letters>", "the characters '(' and ')'", "{letters}"),
    Phrase("alphabet", "<first:alphabet_part> [(<and>|<or>|[','] and '/' or|[','] as well as) <rest:alphabet>]", "lowercase letters and digits", lambda first, rest="": first + rest),
    Phrase("several_letters", "<alphabet>", "digits", lambda alphabet: alphabet if len(alphabet) > 1 else None),
    Phrase("property", "<whose_letters>", "whose letters are digits", "{whose_letters}"),
    Phrase("first_letters", "[the] (first <count:variable>|<count:variable> first) (<letter_class>|[english/latin] letters [of the english/latin alphabet] '(' <letter_class> ')')", "the first k lowercase letters", lambda count, letter_class: [over(letter_class), Constraint(f"@ has only the first {count} letters")]),
    Phrase("variable", "<x:name>|<x:expression>", "k", "{x}"),
    Phrase("property", f"({MADE_OF}|comprising [only] of|of) <first_letters> [only]", "consisting of the first k lowercase letters", "{first_letters}"),
    Phrase("clause", f"each/every {LETTERS} [of/in <subject>] is one of <first_letters>", "each letter is one of the first k lowercase letters", lambda first_letters, subject=(STRING,): about(subject, first_letters)),
    Phrase("predicate", "has only the first <formula> letters", "has only the first k letters", says("@ has only the first {formula} letters")),
    Phrase("stop", "',' each either <quoted>", ", each either '.'"),
    Phrase("clause", "[each of] <marks> (occurs?/appears?|will occur/appear) exactly once [in the grid/map] <end>", "each of 'S' and 'T' occurs exactly once", lambda marks: [Constraint(f"@ has exactly 1 '{mark}'", (GRID,)) for mark in marks]),
    Phrase("marks", "<quoted> [<and> <marks>]", "'S' and 'T'", lambda quoted, marks="": quoted + marks if len(quoted) == 1 else None),
    Phrase("whose_letters", f"([all/each of] whose|(where/with|in which) all/each/every [the/its]) {LETTERS} (is/are/being) [all/each] [either|one of] <over>", "whose letters are all digits", "{over}"),
    Phrase("clause", "(it/they|each of them) <predicate>", "it consists of digits", lambda predicate: about((STRING,), predicate) if all(isinstance(fact, Constraint) and re.search(r"a string|\|@\|", fact.text) for fact in predicate) else None),
    Phrase("clause", f"the first ({LETTERS}|digit) (of/in <subject>|of/in the line) (is [equal to|guaranteed to be]|equals [to]) [a] (<letter:quoted>|<letter:number>)", "the first letter of s is 'a'", lambda letter, subject=(STRING,): [Constraint(f"@_1 = '{letter}'", subject)] if len(letter) == 1 else None),
    Phrase("clause", "neither <one:name> nor <other:name> begins/starts with [a] (zero|<quoted>)", "neither x nor y starts with a zero", lambda one, other, quoted="0": [Constraint("@ has no leading zeros", (one, other))] if quoted == "0" else None),
    Phrase("predicate", "[','] (each [of them/which] (is/being)|each|equal to) [either|equal to|one of [':']] <first:quoted> <or> <rest:letters>", "each of which is 'L' or 'R'", lambda first, rest: [over(first + rest)] if len(first) == 1 else None),
    Phrase("clause", f"(each/every/all) [of] [the/these/those/its] ({LETTERS}|digits?) [(of/in) (<subject>|the grid/line/row|these lines)] [of which] (is/are/being|can/could be|either being) [either|one of] <over>", "each character is either '.' or '#'", lambda over, subject=(STRING,): about(subject, over)),
]
# fmt: on
