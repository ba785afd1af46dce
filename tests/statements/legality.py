"""Hold an input against the spec that a statement was read as, and see what was not read."""

from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.parsing import parse
from fuzz.inputs.spec.reading import Invalid
from fuzz.inputs.statement_facts import REST_OF_STORY


def accepts(source, text):
    try:
        validated(parse(source.spec), text.encode())
    except Invalid:
        return False
    return True


def unread_sentences(source):
    return [each for each in source.unread if each != REST_OF_STORY]
