"""Reasons to leave an edition out: too short, wrongly decoded, or misaligned with English."""

import re
from collections.abc import Sequence

import numpy as np

from sentiglot_pipeline.corpora.model import Edition
from sentiglot_pipeline.corpora.verses import NEW_TESTAMENT, Passage, pair_verses

# About one Gospel. With less, most words that carry sentiment are met once or never.
FEWEST_VERSES = 1000

_SAMPLE = 1000
_MOST_DAMAGED = 0.05
# U+FFFD, control codes, UTF-8 read as Windows-1252, and letters turned into question marks. Only
# signs within a word count: sound editions have stray codes for quotation marks, and Nambikuára
# starts sentences with Ã³, a nasal vowel and its tone.
_DAMAGE = re.compile(
    r"\ufffd{3}|[\ufffd\x00-\x08\x80-\x9f](?<=\w.)\w|[ÃÄÅ](?<=[A-Za-z].)[\x80-\xbf‚ƒ„…†‡ˆ‰‹ŒŸ™]"
    r"|[ÐÑÎÏ×ØÙ][\x80-\xbf][ÐÑÎÏ×ØÙ]|â€|à[¤-¹].à|\?\?\?"
)
# Cyrillic, Greek, Hebrew or Arabic in an 8-bit code page, read as Windows-1252.
_ALL_ACCENTS = re.compile(r"[À-ÿ]{5}")
# Latin alphabets with a Windows code page of their own. Read as 1252, ć becomes æ and ğ becomes ð.
_CODE_PAGES = {
    "bos hrv slv srp": ("cp1250", "čćđ"),
    "ces slk": ("cp1250", "čďěľňřů"),
    "hun": ("cp1250", "őű"),
    "pol": ("cp1250", "ąćęłńśż"),
    "ron": ("cp1250", "ăşţ"),
    "lit lvs": ("cp1257", "āąčēėęģīįķļņšūųž"),
    "azj tur": ("cp1254", "ğış"),
}

_STRETCH = 100
_LOWEST_CORRELATION = 0.25
_MOST_ADRIFT = 0.2


def check(edition: Edition, english_editions: Sequence[Edition]) -> str | None:
    """Why the edition should not be learnt from, or None if it is sound."""
    texts = [text for text in edition.verses.values() if text]
    if len(texts) < FEWEST_VERSES:
        return f"too short: it has {len(texts):,} verses, and {FEWEST_VERSES:,} are needed"
    if reason := _wrongly_decoded(edition.language, texts[:: len(texts) // _SAMPLE]):
        return f"wrongly decoded: {reason}"
    if not english_editions:
        return None
    english = max(english_editions, key=lambda edition: len(edition.verses)).verses
    # All editions number the New Testament alike, so it is the fair test where there is one.
    passages = list(pair_verses(_new_testament(edition.verses), _new_testament(english)))
    if len(passages) < FEWEST_VERSES:
        passages = list(pair_verses(edition.verses, english))
    if len(passages) < FEWEST_VERSES:
        return (
            f"too short: {len(passages):,} of its verses can be paired with English, "
            f"and {FEWEST_VERSES:,} are needed"
        )
    return _misaligned(passages)


def _new_testament(verses: dict[int, str]) -> dict[int, str]:
    return {verse: text for verse, text in verses.items() if verse > NEW_TESTAMENT}


def _wrongly_decoded(language: str, texts: list[str]) -> str | None:
    for pattern, most in ((_DAMAGE, _MOST_DAMAGED), (_ALL_ACCENTS, 0.5)):
        found = [match[0] for text in texts if (match := pattern.search(text))]
        if len(found) > most * len(texts):
            return f"{len(found) / len(texts):.0%} of its verses have signs such as {found[0]!r}"
    whole = " ".join(texts)
    for languages, (code_page, letters) in _CODE_PAGES.items():
        if language in languages.split():
            for letter, wrong in zip(
                letters, letters.encode(code_page).decode("cp1252"), strict=True
            ):
                if whole.count(wrong) > max(whole.count(letter), _MOST_DAMAGED * len(texts)):
                    return f"it has {wrong!r} for {letter!r}, as when {code_page} is read as cp1252"
    return None


def _misaligned(passages: list[Passage]) -> str | None:
    """In each stretch of a sound edition, long verses have long translations."""
    whole = passages[: len(passages) // _STRETCH * _STRETCH]
    lengths = np.log([[len(p.english) for p in whole], [len(p.text) for p in whole]])
    # Differences between neighbours leave out the slow drift from terse books to wordy ones,
    # which a shifted edition shares with a sound one.
    english, ours = np.diff(lengths.reshape(2, -1, _STRETCH))
    norms = np.linalg.norm(english, axis=1) * np.linalg.norm(ours, axis=1)
    adrift = (english * ours).sum(axis=1) <= _LOWEST_CORRELATION * norms
    if adrift.mean() <= _MOST_ADRIFT:
        return None
    first = whole[int(adrift.argmax()) * _STRETCH].verse
    return (
        f"misaligned: in {adrift.mean():.0%} of it, first near verse {first:08}, "
        "the lengths of the verses do not follow the English"
    )
