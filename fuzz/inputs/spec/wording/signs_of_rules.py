"""The words which suggest a rule such as l <= r, for `statements/implied_rules.py`."""

from fuzz.inputs.spec.wording.engine import Phrase

# fmt: off
PHRASES = [
    Phrase("prime_value", "('('|','|其中/且) [模数] <name> 是/为 [一个] 质数/素数 (<zh_pause>|')')|(模/对/模数为) [一个] 质数/素数 <name>", "其中 p 是质数，", "{name}"),
    # These make two values the ends of a range. Each meaning is their formulas, or one of them.
    Phrase("range_ends", "<zh_character> <interval>", "在 $[a, b]$", lambda interval: tuple(interval[1:-1].split(","))),
    Phrase("range_ends", "<zh_character> <low:name> (到/至/和/与|'~'|',') <high:name> (之间/间/中/内|范围 [内]) [的] (所有/整数/自然数/正整数/素数/质数/数字|有 多少 [个] 数)", "求 a 到 b 之间的整数", lambda low, high: (low, high)),
    Phrase("run_of_items", "第 <low:name> [<zh_character>] [<zh_character>] [<zh_character>] (到/至|'~') [第] <high:name>", "第 x 盏到第 y", lambda low, high: (low, high)),
    Phrase("least_amount", "(至少/最少|不 [能/得] 少于/小于/低于) [<~zh_formula_or_pause>] <formula>", "至少要买 a", "{formula}"),
    Phrase("most_amount", "(至多/最多|不 [能/得] [合计/总共] 超过/多于/大于/高于) [<~zh_formula_or_pause>] <formula>", "最多买 b", "{formula}"),
    Phrase("zh_formula_or_pause", "<formula>|<zh_pause>", "，"),
]
# fmt: on
