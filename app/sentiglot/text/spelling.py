"""How languages differ in spelling, as data. The normaliser and the tokeniser read it."""

from typing import NamedTuple


class Spelling(NamedTuple):
    """What a language does unlike the rest."""

    # Replaced before the text is put in lower case.
    letters: tuple[tuple[str, str], ...] = ()
    # Traditional characters are stored as simplified ones.
    simplifies: bool = False
    # A short word leans on the next one with an apostrophe, as in French "l'amour".
    elides: bool = False


def _both_cases(source: str, target: str) -> tuple[tuple[str, str], ...]:
    pairs = zip(source, target.split(), strict=True)
    return tuple((letter, latin) for small, latin in pairs for letter in (small, small.upper()))


_TURKIC = Spelling(letters=(("I", "ı"),))
_SERBIAN = Spelling(
    letters=_both_cases(
        "абвгдђежзијклљмнњопрстћуфхцчџш",
        "a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š",
    )
)
# The comma below is standard; older keyboards have only the cedilla.
_ROMANIAN = Spelling(letters=_both_cases("şţ", "ș ț"))
# Arabic keyboards give the Arabic yeh and kaf.
_PERSIAN = Spelling(letters=(("ي", "ی"), ("ك", "ک")))

DEFAULT = Spelling()
SPELLINGS = {
    **dict.fromkeys(("tur", "azj", "crh", "gag"), _TURKIC),
    **dict.fromkeys(("srp", "bos", "cnr"), _SERBIAN),
    **dict.fromkeys(("pes", "prs", "urd"), _PERSIAN),
    **dict.fromkeys(("cmn", "yue", "lzh"), Spelling(simplifies=True)),
    **dict.fromkeys(("fra", "ita", "cat", "oci", "cos", "fur", "scn"), Spelling(elides=True)),
    "ron": _ROMANIAN,
}

# Letters that people replace when their keyboard lacks them, and that Unicode does not decompose.
# The Ethiopic rows sound alike in Amharic, and writers mix them.
BARE_LETTERS = {
    "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "dj", "ð": "d", "ħ": "h", "ı": "i",
    "ɓ": "b", "ɗ": "d", "ɖ": "d", "ƙ": "k", "ƴ": "y", "ɛ": "e", "ǝ": "e", "ə": "e", "ɔ": "o",
    "ŋ": "n", "ɨ": "i", "ʉ": "u", "ς": "σ", "ى": "ي", "ی": "ي", "ک": "ك", "ة": "ه", "ٱ": "ا",
    "'": "",
    **{
        chr(ord(row) + vowel): chr(ord(usual) + vowel)
        for row, usual in ("ሐሀ", "ኀሀ", "ሠሰ", "ዐአ", "ፀጸ")
        for vowel in range(7)
    },
}  # fmt: skip
