"""The words which suggest a range that no formula gives, for `statements/assumed_bounds.py`."""

from fuzz.inputs.spec.wording.engine import Phrase


def _told(zh_number: str, ends: tuple[str, str]) -> tuple[int, str, str] | None:
    return (int(zh_number), *ends) if zh_number in ("1", "2", "3") else None


# fmt: off
PHRASES = [
    # Each meaning is a name or such a noun, and the upper end of its range.
    Phrase("range_of_subject", "(<subject:zh_noun_part>|(<zh_character>|',') <subject:name>) [都/均] (在/介于|是 [一个] [在/介于]) <number> (到/至/和|'~') <end_name:name> 之间", "高度都在 1 到 m 之间", lambda subject, end_name: (subject, end_name)),
    Phrase("range_of_subject", "<zh_character> <end_name:name> 种/个 <subject:zh_noun_part>", "有 m 种颜料", lambda subject, end_name: (f"{subject}编号", end_name)),
    # The number of values, and their range. See `statements/told_ranges.py`.
    Phrase("told_range", "用/是/为/由/有 <zh_number> 个 不超过/不大于 <formula> 的 <zh_whole_from>", "用一个不超过 9 的正整数", lambda zh_number, formula, zh_whole_from: _told(zh_number, (zh_whole_from, formula))),
    Phrase("told_range", "(用/是/为/由/有 <zh_number> 个 [范围] [在/为] <ends> [范围] [之间/内]|范围 在/为 <ends> [之间/内] 的 <zh_number> 个) [的] [正/非负] 整数", "是一个 1 到 9 之间的整数", _told),
    Phrase("told_range", "an [<word>] integer [<quoted>] in the range <ends>", "an integer in the range 1...9", lambda ends: _told("1", ends)),
    Phrase("zh_whole_from", "正整数", "正整数", "1"),
    Phrase("zh_whole_from", "非负整数/自然数", "非负整数", "0"),
    # These make a value the number of a thing, however small it is in the samples.
    Phrase("numbered_thing", "(编号为|<zh_vertex>) <name> !<zh_quantity>|<zh_character> <name> 号", "编号为 x", "{name}"),
    Phrase("zh_quantity", "个/条/次/种|<relation>", "个"),
    # This bounds several values at once, and so may be meant for more of them than it was given to.
    Phrase("shared_bound", "每个/每一个/所有/这些/各个 [<~zh_bound_or_pause>] <zh_bound_in_words>", "每个数都不超过 9", "sign"),
    Phrase("zh_bound_in_words", "不 [会] 超过/大于 <amount_in_digits>|(小于 [等于]|小等于) <amount_in_digits>|范围/在 <amount_in_digits> (到/至|'~'|'...')", "不超过 9"),
    Phrase("zh_bound_or_pause", "<zh_bound_in_words>|<zh_pause>", "，"),
]
# fmt: on
