"""The words which suggest that values or places differ, for `statements/implied_distinct.py`."""

from fuzz.inputs.spec.wording.engine import Phrase

# fmt: off
PHRASES = [
    Phrase("place", "位置/坐标/位于|locations?/positions?/coordinates?", "位置", "sign"),
    Phrase("places_differ", "在/于/上/处 [的] [各] 不同/不相同/互不相同 [的] [整数] (位置/坐标/地点/地方/格子/整点|点 !<zh_quantity>)|位置/坐标 [都/均] [是] (<zh_distinct>|不同/不相同/唯一)|(不会/没有/不存在/不能) [有] [任何/任意] 两 <~zh_one_place_or_pause> <zh_one_place>|每 [一] [个] (位置/格子/坐标/点/页面/页/格/方格/地点) [上/中/里/处] (最多/至多/只) [只] [能/会] 有 一|同一 [个] 位置/坐标/格子/点 [上] (不会/没有/最多/至多/只)|有 [着] [一个] 独特/唯一/独一无二 的 坐标/位置|distinct from all [the] other|(at/in/on/occupy/occupies/occupying/has/have) [a/various] distinct/different/unique [integer] locations?/positions?/points?/coordinates?/spots?|no two <~same_place> <same_place>", "在不同的位置", "sign"),
    Phrase("zh_one_place", "(同一 [个]|相同/同样 [的]) 位置/坐标/地点/地方/点/格|位置/坐标 [是] 相同/一样/重合", "同一个位置"),
    Phrase("zh_one_place_or_pause", "<zh_one_place>|<zh_pause>", "，"),
    Phrase("same_place", "same [exact] location/position/point/spot/place/coordinates", "same spot"),
    Phrase("values_differ", "有 [着] [一个] [各/互] 不同/不相同/唯一/独一无二 的 [<zh_character>] [<zh_character>] [<zh_character>] <name>|has/have [a] distinct/unique [<word>] [<word>] <name>", "有不同的重量 w_i", lambda name: (name,)),
    Phrase("values_differ", "<zh_character> <name> [(','|<and>) <other:name>] [都/均] [是] (<zh_distinct>|不相同)", "的 x_i，y_i 都是不相同", lambda name, other="": (name, other)),
    Phrase("values_differ", "(无重复/没有重复/不重复/不含重复) [元素/数字] [的] [整数/正整数] 序列/数列/数组 <name>", "无重复元素的序列 a", lambda name: (name,)),
    # Each meaning is two characters of a noun, for the values that are described with it.
    Phrase("noun_differs", "<zh_noun_part> [都/均] [是] <zh_distinct> [的] &<zh_pause>", "身高两两不同", "{zh_noun_part}"),
    Phrase("noun_differs", "<zh_character> <name> 种/个 不同/互不相同 <zh_noun_part> 的", "有 n 种不同面额的", "{zh_noun_part}"),
    Phrase("noun_differs", "!<zh_maybe> <zh_character> 有 [着] [一个] (各不相同/互不相同/不同/独特/唯一/独一无二) 的 <zh_noun_part>", "都有不同的身高", "{zh_noun_part}"),
    Phrase("noun_differs", "(不会/没有/不存在) [有] [任何/任意] 两 <~zh_same_or_pause> 相同/一样 的 <zh_noun_part>", "没有两人有相同的身高", "{zh_noun_part}"),
    Phrase("zh_noun_part", "<first:zh_character> <second:zh_character>", "身高", "{first}{second}"),
    Phrase("zh_maybe", "能/会/以/许", "能"),
]
# fmt: on
