"""How people type each letter of their script on a Latin keyboard. The tables are model-written.

A row is letters as `normalise.bare` leaves them, then their usual spellings, and after a slash
the less usual ones.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple


class Script(NamedTuple):
    """Each number is 0 for a usual spelling, and 1 for a liberty."""

    # For each Latin spelling, the letters that it may stand for.
    letters: dict[str, list[tuple[str, int]]]
    # Letters that the Latin word may leave out.
    silent: str
    # Latin vowels that the script may leave out.
    unwritten: dict[str, int]


_CYRILLIC = """а a; б b; в v w; г g / h; д d; е e / ye je yo jo ie io o; ж zh j / z g; з z;
    и i y j / yi ji; к k / c q; л l; м m; н n; о o / a; п p; р r; с s / c; т t; у u / y ou oo w;
    ф f / ph; х h kh x / ch; ц c ts tz / z; ч ch 4 / c tch; ш sh 6 / s w sch;
    щ shch sch sht 6t / sh shh; ъ / a u y; ы y / i; ь / j y; э e; ю yu ju iu / u;
    я ya ja ia q / a; ии / y i; ыи / y; кс x; є ye je / ie e; і i / yi ji y; ґ g; ј j / y;
    љ lj; њ nj; џ dzh dz dj; ѕ dz; ђ dj; ћ c; қ q k; ғ g gh; ң n ng; ә a / e; ө o / u; ү u; ұ u;
    һ h; ҳ h; ҷ j; җ j"""
_GREEK = """α a; β v b; γ g / y; δ d / dh th; ε e; ζ z; η i h / e; θ th 8 / 9 u; ι i; κ k / c; λ l;
    μ m; ν n / v; ξ x ks 3; ο o; π p; ρ r; σ s; τ t; υ y u i / f v; φ f ph; χ x ch h kh; ψ ps / 4;
    ω o w; ου u; αι / e; ει / i; οι / i; μπ b mb; ντ d nd; γκ g ng; γγ g ng; αυ af av; ευ ef ev"""
_ARABIC = """ا a aa 2 / e i o u an; ب b / p; ت t; ث th / s t; ج j g dj; ح 7 h; خ kh 5 / x 7' k;
    د d; ذ dh z / th d; ر r; ز z; س s; ش sh ch / 4; ص s 9; ض d dh z / 9'; ط t 6; ظ z dh / d th;
    ع 3 / a e i o aa; غ gh 8 3' / g q; ف f / v; ق q 9 / k 2 g gh 8; ك k / c g; ل l; م m; ن n;
    ه h / a e ah eh; و w v o u oo ou / 2; ي y i ee ei / e a ai ay 2; ء 2; ال el il; وا / o u ou;
    اي / i ee; او / oo; خو / kh; پ p; چ ch; ژ zh j; گ g; ٹ t; ڈ d; ڑ r / d; ں n; ھ h;
    ہ h / a e ah; ے e ay ey ai / y"""
# The other scripts of India have the same letters in the same order, each in a block of its own.
_DEVANAGARI = """अ a / o; आ aa a; इ i / e; ई i ee; उ u; ऊ u oo; ऋ ri; ए e ye / a; ऎ e; ऐ ai / e;
    ओ o; ऒ o; औ au / o ou; क k / c q; ख kh; ग g; घ gh; ङ n ng; च ch / c s; छ chh ch; ज j z;
    झ jh; ञ n; ट t; ठ th; ड d r; ढ dh rh / d; ण n; त t / th; थ th; द d / dh th; ध dh; न n; ऩ n;
    प p / b; फ ph f; ब b; भ bh / v; म m; य y / j; र r; ऱ r; ल l; ळ l; ऴ zh l; व v w; श sh / s;
    ष sh / s; स s / sh; ह h; ा aa a; ि i / e; ी i ee / y; ु u / o; ू u oo; ृ ri; े e / ay ey;
    ॆ e; ै ai / e ae; ो o; ॊ o; ौ au / o ou; ं n m; ँ n; च्छ ch chh; ज्ञ gy; क्ष x;
    िया ia"""
_INDIC = (
    "DEVANAGARI", "BENGALI", "GURMUKHI", "GUJARATI", "ORIYA", "TAMIL", "TELUGU", "KANNADA",
    "MALAYALAM",
)  # fmt: skip
_INDIC_BLOCK = range(0x900, 0x980)


def script_of(terms: Iterable[str]) -> Script | None:
    """The script that most of the terms are in, if it is one that has a table.

    >>> script_of(["да", "нет", "ok"]).letters["zh"], script_of(["yes"])
    ([('ж', 0)], None)
    """
    names = Counter(unicodedata.name(term[:1] or " ", "?").split()[0] for term in terms)
    # A lexicon may have learnt many Latin spellings from posts, which do not make it a Latin one.
    names["LATIN"] //= 2
    return _script(names.most_common(1)[0][0])


@cache
def _script(name: str) -> Script | None:
    if name == "CYRILLIC":
        return Script(_by_spelling(_CYRILLIC), "ьъ", {})
    if name == "GREEK":
        return Script(_by_spelling(_GREEK), "", {})
    if name == "ARABIC":
        return Script(_by_spelling(_ARABIC), "ھںء", {"a": 0, "e": 0, "i": 0, "o": 0, "u": 0})
    if name in _INDIC:
        shift = len(_INDIC_BLOCK) * _INDIC.index(name)
        moved = {point: point + shift for point in _INDIC_BLOCK}
        carried = {"a": 0, "o": int(name not in ("BENGALI", "ORIYA")), "e": 1}
        return Script(_by_spelling(_DEVANAGARI.translate(moved)), "्ंँ".translate(moved), carried)
    return None


def _by_spelling(table: str) -> dict[str, list[tuple[str, int]]]:
    letters: dict[str, list[tuple[str, int]]] = {}
    for row in table.split(";"):
        native, *spellings = row.split()
        liberty = 0
        for spelling in spellings:
            if spelling == "/":
                liberty = 1
            else:
                letters.setdefault(spelling, []).append((native, liberty))
    return letters
