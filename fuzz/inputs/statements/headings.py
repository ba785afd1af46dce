"""The headings of statements, and what the text under each is. A new heading is one more word."""

import re
from enum import Enum, auto

from fuzz.inputs.statements.document_model import SectionKind


class Part(Enum):
    """What a heading opens, where that is not simply one kind of section."""

    EXAMPLES = auto()
    """Under it, "Input" and "Output" head a sample."""
    SAMPLE_INPUT = auto()
    SAMPLE_OUTPUT = auto()
    HINTS = auto()
    """Luogu's last section, which mixes the bounds with explanations of the samples."""
    TRANSLATION = auto()
    FOOTER = auto()
    """The rest of the web page, which is no part of the statement."""


_SAMPLE = "(?:样例|示例|范例)"
_HEADINGS: dict[SectionKind | Part, str] = {
    SectionKind.STORY: "(?:problem)?(?:statement|description)|problem|story|legend|background"
    "|(?:题目|问题|题意)(?:背景|描述|简述|大意)|(?:简要|形式化)题[意面]|問題文",
    SectionKind.INPUT: "inputs?(?:format|specification)?|输入(?:格式|描述|说明)?|入力",
    SectionKind.OUTPUT: "outputs?(?:format|specification)?|输出(?:格式|描述|说明)?|出力",
    SectionKind.CONSTRAINTS: "(?:input)?constraints?|limits|制約|约束(?:条件)?|约定|限制(?:条件)?"
    "|(?:评测用例|测试数据|数据)(?:范围|规模|约定|限制|约束|说明)(?:[与及和].{2,4})?"
    "|(?:限制|规模|范围|说明|提示)[与及和](?:约定|数据范围)",
    SectionKind.SUBTASKS: "subtasks?|scoring|partial(?:scores?|points)|subscores?|部分点"
    "|子任务(?:[与及和].{2,4})?|部分分|测试点(?:性质|约束)",
    SectionKind.NOTES: "notes?|notice|(?:sample)?explanations?|注記|(?:in|out)putdetails"
    "|(?:explanation|clarification)s?(?:of|for)(?:the)?[a-z]{0,6}(?:samples?|examples?|testcase)"
    "|(?:题目)?来源|后记|致谢|版权信息|更多样例|(?:评分|判分|计分)(?:方式|标准|方法|细则)"
    f"|(?:输入输出)?{_SAMPLE}(?:输入输出)?[一二三四五]?的?"
    "(?:解释|说明|解析|分析|图解|图示|解答)[一二三四五]?",
    Part.EXAMPLES: f"examples?|samples?|sampletests?|(?:输入输出)?{_SAMPLE}",
    Part.SAMPLE_INPUT: f"(?:sample|example)input|{_SAMPLE}输入|输入{_SAMPLE}|入力例",
    Part.SAMPLE_OUTPUT: f"(?:sample|example)output|{_SAMPLE}输出|输出{_SAMPLE}|出力例",
    Part.HINTS: "hints?|(?:题目|其他)?说明|(?:温馨|友情)?提示|帮助(?:与提示)?"
    "|说明[/与]提示|提示[/与]说明|备注",
    Part.TRANSLATION: "题[目意面]翻译",
    Part.FOOTER: r"codeforces\(c\)copyright.*|sourcecode|copyrightsince.*|关于洛谷.*|在洛谷，?",
}
_PATTERNS = {opens: re.compile(pattern) for opens, pattern in _HEADINGS.items()}
_DECORATION = re.compile(r"copy(?!right)|复制|[\s\d#*_$\\`【】\[\]「」:：.。]")
_NUMBERED_SAMPLE = re.compile(r"(?i)(输入|input|输出|output) ?#? ?\d")
# Characters. A longer line is no heading, and need not be matched against each pattern.
_LONGEST_HEADING = 80

# Among Luogu's hints, these first words of a paragraph do the work of a heading.
_FIRST_WORDS = {
    SectionKind.NOTES: re.compile(
        rf"(?:对于|在|以)?(?:第.{{1,5}}[个组])?{_SAMPLE}|(?:题目)?来源|感谢|(?:翻)?译自"
        r"|对于第.{1,3}[个次](?:询问|操作)|(?:对于|在)(?:这个|上面的|上述|该|此)(?:例子|样例)|[【\[]?(?:输入输出)?样例"
        r"|(?i:(?:in|for) (?:the |this )?(?:\w+ )?(?:sample|example)|explanation|clarification)"
    ),
    SectionKind.CONSTRAINTS: re.compile(
        r"(?:对于?|在) ?(?:所有|全部|[^，,。样]{0,12}[%％])[^，,。样]{0,8}(?:数据|测试|用例)"
        r"|\$?\d+ ?\\?[%％]\$? ?的?数据|数据(?:范围|规模|保证)|(?:所有|全部)的?(?:测试)?数据|保证"
        r"|本题.{0,4}捆绑|(?i:subtask)|子任务|(?:对于)?测试点"
        r"|(?:输入|题目)保证|.{0,12}[%％].{0,3}的(?:测试)?数据"
        r"|\$?[A-Za-z_,| ]{1,12}(?:\\leq?|≤|<=?) ?(?:\d ?\\times ?)?10(?:\^|0)"
        r"|(?:\$?[A-Za-z_,|]{1,12} ?(?:\\leq?|≤|<=?) ?\d+[$ ,，。]*)+$"
        r"|.{0,9}\d ?(?:\\le|≤|<).{1,30}(?:\\le|≤|<)\D{0,4}\d"
    ),
}
_SENTENCE = re.compile(
    r"(?i:\b(?:the|of|is|are|and|you|each|with|lines?|contains?|integers?|given)\b[^\n]*){2}"
    r"|(?:[\u3040-\u30ff\u4e00-\u9fff][^\n]*?){4}"
)


def opened_by(text: str) -> SectionKind | Part | None:
    """What this text opens if it is a heading that we know, whatever its numbers and marks."""
    if len(text) > _LONGEST_HEADING or not (words := _DECORATION.sub("", text.lower())):
        return None
    opens = next((opens for opens, known in _PATTERNS.items() if known.fullmatch(words)), None)
    return as_sample(opens) if _NUMBERED_SAMPLE.search(text) else opens


def as_sample(opens: SectionKind | Part | None) -> SectionKind | Part | None:
    """What the same heading opens where it stands among the examples."""
    if opens is SectionKind.INPUT:
        return Part.SAMPLE_INPUT
    return Part.SAMPLE_OUTPUT if opens is SectionKind.OUTPUT else opens


def kind_of_hint(text: str) -> SectionKind | None:
    """The section that this paragraph of the hints starts, if its first words tell."""
    return next((kind for kind, words in _FIRST_WORDS.items() if words.match(text)), None)


def is_prose(line: str) -> bool:
    """Whether the line has the words of a sentence, which no layout has."""
    return bool(_SENTENCE.search(line))
