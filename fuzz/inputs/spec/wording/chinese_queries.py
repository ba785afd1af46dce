"""The Chinese phrases for rows of several kinds, such as the queries `1 x` and `2 l r`.

`engine` explains the patterns, and `common` the kinds.
"""

import re

from fuzz.inputs.spec.wording.chinese_descriptions import described
from fuzz.inputs.spec.wording.chinese_words import EXPLAINS, HOLDS, MEANS, NEXT
from fuzz.inputs.spec.wording.common import form_of_row, joined, listed, nothing, says
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import Facts, Mention, MoreValues, RowKind, Subject
from fuzz.inputs.spec.wording.tokens import Token

_IN_THE_FORM = "[其/输入/输入的] (格式/形式 [为/是/形如/如下]|形如/输入/输入为/为/是) [':']"
# Words and signs before a form. More of them may say something else of it.
_LONGEST_LEAD = 14


def _row_kind(text: str) -> Facts | None:
    key, *_ = text.split() or [""]
    is_key = re.fullmatch(r"\d|[A-Z]\w*|[a-z]{3,}|[-+?!<>*]", key)
    return form_of_row(text) if is_key else None


def _form_with_values(zh_form: Facts) -> Facts | None:
    """A lone word in quotes may be anything, so in the middle of a sentence it is no kind."""
    return zh_form if len(zh_form) > 1 else None


def _after_a_lead(lead: list[Token], zh_long_form: Facts) -> Facts | None:
    """A few words may say which operation has this form."""
    text = "".join(token.text for token in lead)
    is_lead = len(lead) <= _LONGEST_LEAD and re.search(
        "操作|询问|问题|格式|形式|指令|命令|事件", text
    )
    return zh_long_form if is_lead else None


def _kinds(zh_keys: Subject, zh_held: Facts = (), words: list[Token] | None = None) -> Facts:
    """Several keys may share their values."""
    facts = [fact for key in zh_keys for fact in (RowKind(key), *zh_held)]
    return [*facts, *described(words or [])]


# fmt: off
PHRASES = [
    Phrase("row_kind", "[[第 <zh_number> 种/类] [操作/询问] [<zh_number>] (':'|'.'|',')] [格式 [为] [':']] <zh_form> &<zh_after_form>", "操作 1：`1 l r`：", "{zh_form}"),
    Phrase("row_kind", "<zh_long_form> &<zh_character>", "`1 l r` 求和", "{zh_long_form}"),
    Phrase("row_kind", "<start> <lead:~zh_form_or_rule> <zh_long_form> &<zh_after_form>", "第一种操作的写法是 `1 l r`，", _after_a_lead),
    Phrase("zh_form_or_rule", "<zh_form>|<relation>|<zh_line>|保证/例/如果/若/样", "保证"),
    Phrase("zh_form", "<start> (<key:word>|<key:name>) <zh_bare_names> &<zh_after_form>", "add l r：", lambda key, zh_bare_names: _row_kind(" ".join((key, *zh_bare_names)))),
    Phrase("row_kind", f"[[对于] [<word>] [<word>] 操作/询问 [<zh_number>] [','|':'|的]|若/如果 [该行/这一行/每行]] {_IN_THE_FORM} <zh_long_form> [的形式/的操作/时] &<zh_after_form>", "修改操作的格式为 `C i x`，", "{zh_long_form}"),
    Phrase("zh_form", "<text:quoted>", "`1 l r`", _row_kind),
    Phrase("zh_form", "<text:expression>", "$1 l r$", lambda text: _row_kind(text) if re.match(r"(\d|[A-Z]+|[a-z]{3,}) [A-Za-z]", text) else None),
    Phrase("zh_form", "<key:number> <zh_bare_names>", "1 l r", lambda key, zh_bare_names: [RowKind(key), MoreValues(names=zh_bare_names)] if len(key) == 1 else None),
    Phrase("zh_bare_names", "(<first:name>|<first:zh_short_word>) [<rest:zh_bare_names>]", "l r", listed),
    Phrase("zh_short_word", "<word>", "val", lambda word: word if word in ("val", "pos", "id", "num") else None),
    Phrase("zh_long_form", "<zh_form>", "`1 l r`", _form_with_values),
    Phrase("zh_after_form", "':'|','|'—'|'-'|'('|<end>|表示/代表/含义/则", "："),
    Phrase("zh_forms", "<first:zh_form> <or> (<rest:zh_forms>|<rest:zh_form>)", "`1 x` 或 `2 l r`", joined),
    Phrase("layout", f"[每行] [[一个] {_IN_THE_FORM}|以] <zh_forms> [[中] [的] 形式/格式/一种/之一]", "形如 `1 x` 或 `2 l r`", lambda zh_forms: zh_forms if any(isinstance(fact, MoreValues) for fact in zh_forms) else None),
    Phrase("layout", "操作 <zh_number> (表示为/形如/为/格式为/的格式为) <zh_long_form> &<zh_pause>", "操作 1 表示为 `1 l r`", "{zh_long_form}"),
    Phrase("layout", "[每行|或 [者]] <key:number> ',' <names> 表示 一 个/次 <words:~zh_pause>", "1, l, r 表示一次修改", lambda key, names, words: [RowKind(key), MoreValues(names=names), *described(words)] if len(key) == 1 else None),
    Phrase("layout", f"<start> <row_kind> [':'|','|'—'|'-'] [{MEANS}] &<zh_character> <words:~zh_stop>", "`2 x`：输出第 x 个数", lambda row_kind, words: [*row_kind, *described(words)]),
    # What an operation does may take several clauses, so long as none may hold a rule or a value.
    Phrase("layout", f"<start> <row_kind> [':'|','|'—'|'-'] [{MEANS}] &<zh_character> <words:~zh_rule_or_form> !<word>", "`2 x`：按动开关，如果灯亮着就熄灭", lambda row_kind, words: [*row_kind, *described(words)]),
    Phrase("zh_rule_or_form", "保证/满足/接下来/输入/其中|<relation>|in|<zh_clause>|<zh_predicate>|<zh_long_form>|<zh_count> <zh_noun> <names>", "保证"),
    Phrase("layout", "若/如果 [操作] 为/是 第 <zh_number> 种/类 操作 ',' [则] 此行/该行/这一行 包含/为/是 [<zh_count> 数/整数] <zh_long_form> &<zh_pause>", "若为第一种操作，则此行包含三个数 `1 l r`", "{zh_long_form}"),
    Phrase("description", "[每行 [的]] 第一个 数/整数/数字 [<name>] 是/为 <choices> &<zh_pause>", "每行第一个数是 1 或 2", lambda choices: [Mention(r"\A" + "".join(rf"(?=[\s\S]*^query:\n{key}\b)" for key in choices))] if all(map(str.isdigit, choices)) and choices[1:] else None),
    Phrase("zh_clause", "至少 [会] 有/存在/包含 <zh_one> 个/次 (操作 <number>|<number> [号/类] 操作) &<zh_pause>", "至少有一次操作 2", says("query has at least 1 '{number}'")),

    # The first value gives the kind.
    Phrase("zh_key", "<name> <relation> (<key:number>|<key:quoted>)", "t = 1", lambda relation, key: key if relation == "=" else None),
    Phrase("zh_key", "[<name>|[每行/该行/这一行] [的] 第一个 数/整数/数字/字符/字母|[操作] 类型|其] 为/是/等于 (<key:number>|<key:quoted>)", "第一个数是 1", "{key}"),
    Phrase("explained_code", "<word> <name> ',' <name> <relation> <number> [时] 表示/代表", "为 x，t = 2 表示"),
    Phrase("zh_keys", "<first:zh_key> [或 [者] <rest:zh_keys>]", "t = 1 或 t = 2", listed),
    Phrase("layout", f"[若/如果/当/对于] <zh_keys> [时] [','|':'] [则/那么] [{EXPLAINS} <words:~zh_pause> ','] [则] [这一行/该行/本行/此行] ({NEXT}|再/还) [还/会/再] <zh_held>", "若 t = 1，接下来两个整数 l, r", _kinds),
    Phrase("layout", "<start> 若/如果/当 <zh_keys> [时] ',' [则] &<zh_count> <zh_held>", "如果 t = 2，一个整数 x", _kinds),
    Phrase("layout", "<start> <zh_keys> [时] (','|':') &<zh_count> <zh_held>", "t = 2：一个整数 x", _kinds),
    Phrase("description", f"[其中] [每行] [的] {HOLDS} 第一个 数/整数/数字 [<name>] {EXPLAINS} [该/这个] [操作/询问] [的] 类型/种类/编号", "每行的第一个数表示操作类型", nothing),
    Phrase("remark", "[操作/询问/命令/指令/事件] [共/一共/总共] 有/分为/为/是/形如 [以下/如下/下列/下述/上述] <zh_number> 种/类 [操作/类型/格式/形式/询问] [的操作] [之一/中的一种]|[操作/询问] [的] [具体/其/输入] [格式/内容] [具体] 如下 [所示]|格式为 <end>|为/是 以下/如下/下列 形式/格式/操作 之一", "有以下两种操作", nothing),
]
# fmt: on
