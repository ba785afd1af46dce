"""The words which suggest that values or places differ, for `statements/implied_distinct.py`."""

from fuzz.inputs.spec.wording.engine import Phrase

_COUNTS = {"两": 2, "三": 3, "四": 4, "two": 2, "three": 3, "four": 4}

# fmt: off
PHRASES = [
    Phrase("place", "位置/坐标/位于|在 <tuple> 上/处|locations?/positions?/coordinates?", "位置", "sign"),
    Phrase("places_differ", "在/于/上/处 [的] [各] 不同/不相同/互不相同 [的] [整数] (位置/坐标/地点/地方/格子/整点|点 !<zh_quantity>)|位置/坐标 [都/均] [是] (<zh_distinct>|不同/不相同/唯一)|(不会/没有/不存在/不能) [有] [任何/任意] 两 <~zh_one_place_or_pause> <zh_one_place>|每 [一] [个] (位置/格子/坐标/点/页面/页/格/方格/地点) [上/中/里/处] (最多/至多/只) [只] [能/会] 有 一|同一 [个] 位置/坐标/格子/点 [上] (不会/没有/最多/至多/只)|有 [着] [一个] 独特/唯一/独一无二 的 坐标/位置|distinct from all [the] other|(at/in/on/occupy/occupies/occupying/has/have) [a/various] distinct/different/unique [integer] locations?/positions?/points?/coordinates?/spots?|no two <~same_place> <same_place>", "在不同的位置", "sign"),
    Phrase("zh_one_place", "(同一 [个]|相同/同样 [的]) 位置/坐标/地点/地方/点/格|位置/坐标 [是] 相同/一样/重合", "同一个位置"),
    Phrase("zh_one_place_or_pause", "<zh_one_place>|<zh_pause>", "，"),
    Phrase("same_place", "same [exact] location/position/point/spot/place/coordinates", "same spot"),
    Phrase("values_differ", "有 [着] [一个] [各/互] 不同/不相同/唯一/独一无二 的 [<zh_character>] [<zh_character>] [<zh_character>] <name>|has/have [a] distinct/unique [<word>] [<word>] <name>", "有不同的重量 w_i", lambda name: (name,)),
    Phrase("values_differ", "<zh_character> <name> [(','|<and>) <other:name>] [都/均] [是] (<zh_distinct>|不相同)", "的 x_i，y_i 都是不相同", lambda name, other="": (name, other)),
    Phrase("values_differ", "<zh_character> <name:run> 这 <formula> 个 <zh_distinct>", "在 a_1, ..., a_n 这 n 个两两不同", lambda name: (name,)),
    Phrase("values_differ", "(无重复/没有重复/不重复/不含重复) [元素/数字] [的] [整数/正整数] 序列/数列/数组 <name>", "无重复元素的序列 a", lambda name: (name,)),
    # Each meaning is two characters of a noun, for the values that are described with it.
    Phrase("noun_differs", "<zh_noun_part> [都/均] [是] (<zh_distinct>|独一无二/不相同) [的] &<zh_pause>", "身高两两不同", "{zh_noun_part}"),
    Phrase("noun_differs", "<zh_character> <name> 种/个 不同/互不相同 <zh_noun_part> 的", "有 n 种不同面额的", "{zh_noun_part}"),
    Phrase("noun_differs", "!<zh_maybe> <zh_character> 有 [着] [一个] (各不相同/互不相同/不同/独特/唯一/独一无二) 的 <zh_noun_part>", "都有不同的身高", "{zh_noun_part}"),
    Phrase("noun_differs", "(不会/没有/不存在) [有] [任何/任意] 两 <~zh_same_or_pause> 相同/一样 的 <zh_noun_part>", "没有两人有相同的身高", "{zh_noun_part}"),
    Phrase("noun_differs", "(with/at/has/have/having) [a] distinct/different/unique [<word> &<measure>] <measure>|<measure> [of <~are_or_pause>] are [all] distinct/different/unique", "has a different weight", lambda measure: measure.removesuffix("s")),
    Phrase("measure", "&<measure_word> <word>", "heights", "{word}"),
    Phrase("measure_word", "heights?/weights?/speeds?/salary/values?/outputs?/ids?/labels?/ranks?/ratings?/scores?/sizes?/ages?/skills?/prices?", "heights"),
    Phrase("are_or_pause", "are|<zh_pause>", "are"),
    Phrase("names_differ", "(两/三 个/座/名/头/只/位/种 <zh_unlike>|<zh_unlike> 两/三 个/座/名/头/只/位/种|(two/three|pair of) ['('] distinct/different [')']) [<~name_or_pause>] [':'|','] <name> (','|<and>) <second:name> [(','|[','] <and>) <third:name>]", "两座不同的城市 a 和 b", lambda name, second, third="": (name, second, third)),
    Phrase("name_or_pause", "<formula>|<zh_pause>", "a"),
    Phrase("zh_unlike", "(<zh_distinct>|不同/不相同/不相等/相异) [的]", "相异"),
    Phrase("count_of_different", "<word> (个 <zh_unlike> [正/非负] 整数/数|distinct/different [space '-' separated|space-separated] [positive] integers/numbers)", "两个相异整数", lambda word: _COUNTS.get(word)),
    Phrase("segment", "线段/直线/两个不同点|line segments?", "线段", "sign"),
    Phrase("used_up", "删除/删去/删掉/关闭/摧毁/移除/拿走/炸毁/攻占|removed/deleted/closed/destroyed", "删除", "sign"),
    Phrase("axes_differ", "(不存在/没有/不会/不可以/不能) [<~zh_one_axis_or_pause>] <zh_one_axis>|横坐标 [都/均] <zh_distinct> ',' 纵坐标|no two <~one_axis> <one_axis>", "没有两盏灯在同一行或", "sign"),
    Phrase("zh_one_axis", "同一 [条] (行/水平/横坐标|<name> 坐标) 或/或者", "同一行或"),
    Phrase("zh_one_axis_or_pause", "<zh_one_axis>|<zh_pause>", "，"),
    Phrase("one_axis", "same row or [the same] column", "same row or column"),
    Phrase("mere_points", "<zh_character> <name> 个 [整数] [坐标] 点/整点", "有 n 个点", "sign"),
    Phrase("zh_noun_part", "<first:zh_character> <second:zh_character>", "身高", "{first}{second}"),
    Phrase("zh_maybe", "能/会/以/许", "能"),
]
# fmt: on
