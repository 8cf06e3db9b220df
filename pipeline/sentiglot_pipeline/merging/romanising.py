"""How people spell the languages of India in Latin letters, which is how many of them post.

No standard is followed, so a word gets several spellings. Unicode's names give the sounds, in the
same way for every one of these scripts.
"""

import re
import unicodedata
from functools import cache

# The vowel that a consonant carries, and whether speech drops it as Hindi does.
_SCRIPTS = {
    "DEVANAGARI": ("a", True), "GURMUKHI": ("a", True), "GUJARATI": ("a", True),
    "BENGALI": ("o", True), "ORIYA": ("a", False), "TAMIL": ("a", False), "TELUGU": ("a", False),
    "KANNADA": ("a", False), "MALAYALAM": ("a", False),
}  # fmt: skip
_CONSONANTS = {
    "c": "ch", "ch": "chh", "tt": "t", "tth": "th", "dd": "d", "ddh": "dh", "nn": "n", "nnn": "n",
    "ng": "n", "ny": "n", "ss": "sh", "ll": "l", "lll": "zh", "rr": "r", "yy": "y",
}  # fmt: skip
# Until a spelling is chosen, capitals are long vowels and a nasal, and "@" the carried vowel.
_VOWELS = {"aa": "A", "ii": "I", "uu": "U", "ee": "e", "oo": "o", "r": "ri"}
_NASALS = ("ANUSVARA", "CANDRABINDU", "BINDI", "TIPPI")
_WITH_NUKTA = (("j@*", "z@"), ("ph@*", "f@"), ("*", ""))
_VOWEL = "[aeiouAIU@]"
_SILENT = re.compile(rf"^(.*{_VOWEL}N?[^aeiouAIU@]h?h?)@([^aeiouAIU@N]h?h?{_VOWEL})")
_SHORT = str.maketrans("AIUN", "aiun")
_LONG = str.maketrans({"A": "aa", "I": "ee", "U": "oo", "N": "n"})


def romanised(word: str) -> list[str]:
    """The usual spellings, or none if the word is in another script.

    >>> romanised("अच्छा"), romanised("नहीं"), romanised("नफ़रत"), romanised("good")
    (['achchha', 'acha', 'accha'], ['nahin', 'naheen', 'nahi'], ['nafrat'], [])
    """
    script = unicodedata.name(word[0], "?").split()[0]
    if script not in _SCRIPTS:
        return []
    carried, drops = _SCRIPTS[script]
    sounds = "".join(map(_sound, word))
    for old, new in _WITH_NUKTA:
        sounds = sounds.replace(old, new)
    sounds = sounds.replace("@<", "")
    if drops:
        sounds = re.sub(rf"({_VOWEL}.*)@$", r"\1", sounds)
        sounds = _SILENT.sub(r"\1\2", _SILENT.sub(r"\1\2", sounds))
    sounds = sounds.replace("@", carried)
    short = sounds.translate(_SHORT)
    # A long vowel is doubled inside a word, but not at its end.
    long = sounds[:-1].translate(_LONG) + short[-1:]
    casual = sounds.removesuffix("N").translate(_SHORT).replace("v", "w").replace("ph", "f")
    spellings = (short, long, re.sub("(ch)+h?", "ch", casual), casual.replace("chchh", "cch"))
    return [one for one in dict.fromkeys(spellings) if one.isascii() and one.isalpha()]


@cache
def _sound(letter: str) -> str:
    """A sound that starts with "<" takes the carried vowel away. The nukta is "*"."""
    *kind, name = unicodedata.name(letter, "").split()[1:] or ["?"]
    sound = name.lower()
    if name in _NASALS:
        return "N"
    if kind[:2] == ["VOWEL", "SIGN"]:
        return "<" + _VOWELS.get(sound, sound)
    if kind[:1] != ["LETTER"]:
        return {"VIRAMA": "<", "NUKTA": "*", "VISARGA": "h", "ADDAK": ""}.get(name, "?")
    if "CHILLU" in kind:
        return _CONSONANTS.get(sound, sound)
    if sound[0] in "aeiou" or "VOCALIC" in kind:
        return _VOWELS.get(sound, sound)
    return _CONSONANTS.get(sound[:-1], sound[:-1]) + "@"
