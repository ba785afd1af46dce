"""The English sentences that may have any words, because their form promises nothing of the input.

`reader` tries these last, on a sentence that has unknown words. A phrase of the kind `harmless` has
to match the whole sentence. `engine` explains the patterns.
"""

import re

from fuzz.inputs.spec.wording.common import described, nothing
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.english_promises import FEW_CHOICES
from fuzz.inputs.spec.wording.english_words import DESCRIBED
from fuzz.inputs.spec.wording.facts import Description, Facts, Mention
from fuzz.inputs.spec.wording.tokens import Token, TokenKind

_PLAIN_KINDS = (TokenKind.WORD, TokenKind.NUMBER, TokenKind.QUOTED)
_CHANGES = "add/remove/insert/delete/erase/set/assign/change/replace/swap/increase/decrease/color/paint/put/move/flip/reverse"
_NOTE = "[however/also/but [',']] [[please/also/do] (note/notice/remember/recall|pay attention|keep in mind) [','|':'] [that]]"


def _both_described(subject: list[Token], words: list[Token]) -> Facts:
    return [Description(subject), Description(words)]


def _explains_choices(words: list[Token]) -> Facts | None:
    """Conditions that compare one item with its possible values, and no other formula."""
    texts = [token.text for token in words]
    formulas = {token.text for token in words if token.kind not in _PLAIN_KINDS} - {"i", "j", "="}
    items = {text for text in formulas if "_" in text}
    has_value = "=" in texts or any(token.kind is TokenKind.QUOTED for token in words)
    is_of_a_row = any(token.kind is TokenKind.NTH for token in words)
    # In "if the i-th cell is a wall, then a_i = 0" it is the condition that is in words.
    are_conditions = all(texts[at - 2] == "if" for at, text in enumerate(texts) if text == "=")
    if formulas != items or len(items) > 1 or not ("if" in texts and has_value and is_of_a_row):
        return None
    return [Description(words), Mention(FEW_CHOICES)] if are_conditions else None


def _explains_a_row(words: list[Token]) -> Facts | None:
    """What one thing does, in terms of two or more of its row's values."""
    items = {token.text for token in words if re.fullmatch(r"[A-Za-z]+_\{?[ij]\}?", token.text)}
    return [Description(words)] if len(items) > 1 else None


# fmt: off
PHRASES = [
    # Sentences that allow more inputs than a reader may expect
    Phrase("harmless", f"{_NOTE} [<~end_of_subject>] <permission> [<~end_of_permission>] [<and> [<~end_of_subject>] <permission> [<~end_of_permission>]] [<restated>]", "two goats may have the same age", nothing),
    Phrase("end_of_subject", "<permission>|<end_of_permission>", "may repeat"),
    Phrase("end_of_permission", "<restriction>|is/are/has/have/will|<and> <permission>|<restated>", "but"),
    Phrase("restated", "('('|',') (i.e.|that is|in other words) <~limit_of_proof>", "(that is, they are not distinct)"),
    Phrase("restriction", "but/only/not/no/however/most/least/if/unless/except/once/exactly/never/always/must/guaranteed/assume/cannot/don't/doesn't/distinct/unique|<relation>", "only"),
    Phrase("permission", "may/can/might/could [also/even/possibly] <permitted>", "may repeat"),
    Phrase("permission", "may/might (or may/might not [be]|not (fit|be distinct/different/unique/connected/sorted))", "may or may not be"),
    Phrase("permission", "((is/are not|isn't/aren't) (necessarily/necessary|guaranteed to be|required to be)|(does/do not|doesn't/don't) (have/need to|necessarily) [be/have]|need not be) [pairwise] <word>", "do not have to be distinct"),
    Phrase("permission", "is/are [both] (not bounded/limited|unbounded/allowed/permitted)", "is not bounded"),
    Phrase("permitted", "not (be present|appear/occur)|be in the same|repeat/coincide/intersect/overlap/touch/cross/exceed/differ/share|start/begin with [a] (zero|<zero>)|be [very] (equal/identical/repeated/duplicated/negative/empty/zero/large/big/huge/disconnected/duplicates/multiple/several/many|the same|more than one)|be/become greater/larger/less/smaller than", "be equal"),
    Phrase("permitted", "appear/occur [in] (multiple/several/twice|more than once/one)|have/contain (duplicates?/repeated/repetitions/equal/identical/multiple/several/loops/cycles|self loops|leading zeros/zeroes|the same|more than one)", "occur more than once"),
    Phrase("zero", "<digit:number>|<digit:quoted>", "0", lambda digit: "" if digit == "0" else None),
    Phrase("harmless", f"{_NOTE} ((it is|it's) (possible/allowed/acceptable (that|for|to have)|not guaranteed [','] that)|there (is/are) no (guarantees?/constraints?/limits?/restrictions?/bounds?) on/that/about) <~end_of_possibility>", "it is possible that the string starts with a zero", nothing),
    Phrase("end_of_possibility", "but/only/however/guaranteed/any/every/each/assume", "but"),

    # Advice, and sentences that set the task
    Phrase("harmless", "[<~end_of_advice>] <programming> [<~guarantee_or_bound>]", "the sum may need a 64-bit type", nothing),
    Phrase("end_of_advice", "<programming>|<guarantee_or_bound>|fits/fit &<preposition_in>|assume", "fits in"),
    Phrase("preposition_in", "in/into", "in"),
    Phrase("guarantee_or_bound", "guaranteed|<relation>", "guaranteed"),
    Phrase("programming", "(won't|will/may/might/does not|doesn't) fit|(use/need/using) [a/an] [at least] <number> bit|(fast/faster/quick) (input/io/reading/ways?/methods?)|(is not|is|are) recommended|we recommend|programming language", "will not fit"),
    Phrase("harmless", "['('] (in/for [the] hacks?/hacking|hacks/hacking|to hack|you cannot/can't (make hacks|hack)) <~limit_of_proof>", "in hacks, t = 1", nothing),
    Phrase("harmless", "you can/should/must/may [only] <~for_hacks> <for_hacks>", "you can only use t = 1 in hacks", nothing),
    Phrase("for_hacks", "in/for hacks/hacking", "in hacks"),
    Phrase("harmless", "['('] [please|for [a] better understanding [',']|for clarity/clarification [',']] (see|refer to|look at|check) [the] [problem] (statement/examples?/samples?/notes?/pictures?/figures?/explanations?) [<~guarantee_or_bound>]", "see the notes for an example", nothing),
    Phrase("harmless", "[for each <case> [',']] [independently] [you (need/have to|should/must)|your task is to] print/output/calculate/check/find/solve/answer/process/compute <~guarantee_or_bound>", "you need to solve each of them", nothing),
    Phrase("harmless", "(your/the answer|it) (is|will be) [considered] accepted/correct if [and only if] <~limit_of_proof>", "your answer is accepted if it is near enough", nothing),
    Phrase("harmless", "[if <~then> <then>] <action> [<~guarantee_or_duty>]", "if the box is empty, you add a goat to it", nothing),
    Phrase("action", f"you [also] (need/have to|should/must) !<assume> <word>|you {_CHANGES}|(it/he/she/they|the <word>) (becomes?|is/are/gets? added/removed/inserted/deleted/swapped/replaced/flipped/toggled)", "you have to paint"),
    Phrase("assume", "assume/note/know/expect", "assume"),
    Phrase("guarantee_or_duty", "<guarantee_or_bound>|assume/always/never/exists?/existing/present/only|which/that is/was/has/are", "which is"),
    Phrase("harmless", f"{_NOTE} [<~guarantee_or_bound_or_unused>] <unused> [<~limit_of_proof>]", "the last value does not matter", nothing),
    Phrase("guarantee_or_bound_or_unused", "<guarantee_or_bound>|<unused>|<restriction>|is/are/and", "is irrelevant"),
    Phrase("unused", "you can/may ignore|(does not|doesn't|do not|don't) matter|is/are irrelevant|(can/may/should) be ignored|is/are (only used/present/given|used/present/given only) for/in", "can be ignored"),
    Phrase("harmless", f"{_NOTE} (<~end_of_listed> (is/are|can/may be) (given/listed/ordered/numbered/indexed (in (any/arbitrary/random|an arbitrary|no particular) order|arbitrarily)|not (given/listed/sorted/numbered) in any [particular] order)|the order of <~end_of_listed> is arbitrary)", "the goats can be listed in any order", nothing),
    Phrase("end_of_listed", "<restriction>|is/are/can/may/and/that/which/has/have", "can"),

    # What the bounds imply, though the statement calls it a guarantee
    Phrase("harmless", "<guaranteed> if ([such] [a/an/the] <~exists> <exists>|[there] exists/is any/a/an (solution/answer|<~then>)) [','] [then] (there (exists/is)|it takes|one) <~limit_of_proof>", "it is guaranteed that if a way exists, there is a short one", nothing),
    Phrase("harmless", "<guaranteed> the (answer|expected value|probability) [to this problem] can [always] be represented/expressed/written as [a/an] [irreducible/rational/simple] (fraction|rational number) [<~limit_of_proof>]", "it is guaranteed that the answer can be written as a fraction", nothing),
    Phrase("harmless", "<guaranteed> [such] [a/an/the|at least one] [<word>] <word> [always] <exists> (<by_bounds>|for all/any/every valid inputs?|with given constraints)", "it is guaranteed that such an order always exists under the given constraints", nothing),
    Phrase("harmless", "the constraints guarantee/ensure/imply that <~limit_of_proof>", "the constraints guarantee that a plan exists", nothing),
    Phrase("harmless", "<guaranteed> [<~bounds_or_more>] <by_bounds> [<~bounds_or_more>]", "it is guaranteed that the goal can be met under these constraints", nothing),
    Phrase("bounds_or_more", "<by_bounds>|<relation>|and/but/if/input/tests?", "but"),
    Phrase("harmless", "<guaranteed> if <~then_or_formula> <then> (there exists/is|we/you/one/it can) <~size_limit> <size_limit> [<word>]", "it is guaranteed that if we can win, we can do it in at most 9 moves", nothing),
    Phrase("then_or_formula", "<then>|<relation>|<tuple>|from/between", ", then"),
    Phrase("size_limit", "(at most|[no/not] more than|not exceeding) <amount_in_digits>", "at most 9"),
    Phrase("guaranteed", "(it is|it's) guaranteed [','] that|we guarantee that", "it is guaranteed that"),
    Phrase("exists", "exists?", "exists"),
    # Sentences that say what something means. Their words are searched for promises.
    Phrase("harmless", f"{_NOTE} <subject:~end_of_explained> <explains> <words:~guarantee_or_bound>", "high numbers stand for old goats", _both_described),
    Phrase("harmless", "<~end_of_explained> has [the] index/number <number>", "the capital has index 1", nothing),
    Phrase("harmless", "[the] (<item>|[the] <nth> <word> of this/the sequence/array) is the <words:~guarantee_or_bound>", "the i-th element of this sequence is the age of a goat", described),
    Phrase("harmless", "<words:~limit_of_proof>", "the i-th goat is white if a_i = 0, and black if a_i = 1", _explains_choices),
    Phrase("harmless", "([the] <nth> <word>|<word> <name>) <words:~end_of_item>", "the i-th ship sails from u_i to v_i in w_i days", _explains_a_row),
    Phrase("end_of_item", "<guarantee_or_bound>|is/are/was/were/will/if/before/after/already/each/every/all/any/lies/belongs/exists/satisfies/satisfying/meets/obeys/divides/dividing|either/or", "is"),
    Phrase("harmless", "this [<word>] is the <words:~end_of_item>", "this is the word that the game starts with", described),
    Phrase("end_of_explained", "<explains>|<guarantee_or_bound>|assume/is/are/has/have/contains?/consists?/will/that/which", "denotes"),
    Phrase("explains", f"denotes?/represents?/describes?/indicates?/means/corresponds?|stands? for|is/are ({DESCRIBED}/marked/shown) by/as/with &<quoted>", "stands for"),
    Phrase("harmless", f"{_NOTE} <~end_of_explained> is/are numbered/indexed/enumerated <numbering> [<numbering>]", "the goats are numbered in the order of the input", nothing),
    Phrase("harmless", f"{_NOTE} <numbered> [in [the] clockwise/counterclockwise order] [<words:~end_of_numbered>] [(<and>|[','] while) <numbered> [<~end_of_numbered>]]", "the seats are numbered 1 to n in clockwise order", lambda words=[]: described(words)),
    Phrase("numbered", "(<~end_of_explained> is/are numbered/indexed/enumerated/labeled/labelled|[for simplicity [',']] we number <~start_of_numbers>) [from/as/by/with] [integers/numbers] [from] (<ends>|<number>)", "we number the towns from 1 to n"),
    Phrase("start_of_numbers", "from|<ends>", "from"),
    Phrase("end_of_numbered", "<end_of_item>|and/while/so/such/no|<restriction>", "and"),
    Phrase("harmless", "<in_units> [<and> <in_units>] [<and> <in_units>]", "time is given in hours, and distance in miles", nothing),
    Phrase("in_units", f"<~end_of_measured> [is/are {DESCRIBED}/expressed/measured] in <unit_of_measure> [(per|'/') <unit_of_measure>]", "speed is given in miles per hour"),
    Phrase("end_of_measured", "<end_of_listed>|in|<formula>", "in"),
    Phrase("unit_of_measure", "seconds?/minutes?/hours?/days/meters/metres/centimeters/millimeters/kilometers/miles/feet/inches/degrees/grams/kilograms/liters/dollars/cents", "miles"),
    Phrase("numbering", "[starting] from <formula> [to <formula>]|in the [same] order [in which|that|as] (they (are/appear)|of|from|given) [given/listed] [in] [the] input", "from 1 to n"),
]
# fmt: on
