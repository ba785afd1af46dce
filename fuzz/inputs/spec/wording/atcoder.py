"""The phrases of statements that print their layout and list their constraints, as AtCoder's do.

`engine` explains the patterns, and `common` the kinds.
"""

from fuzz.inputs.spec.wording.common import nothing
from fuzz.inputs.spec.wording.engine import Phrase

_FORMAT = "(in/with [one of] the [following] formats?/forms?|as follows)"
_STREAM = "(from/through/via/on [the] standard inputs?)"

# fmt: off
PHRASES = [
    Phrase("phrase", f"([the] inputs?|(each/every|the <nth>) <unit> [<name>]) is/are [given/provided] [{_STREAM}] {_FORMAT} [{_STREAM}]", "each query is given in the following format", nothing),
]
# fmt: on
