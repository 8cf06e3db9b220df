"""CLDR's keywords for emoji, as a dictionary.

Keywords are not translated one by one. So a keyword is taken to mean the English keywords that
stand beside the same emoji as it does: German "wütend" and "angry" both stand beside 😠 and 😡.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from sentiglot_pipeline.corpora.dictionaries.sense import Sense, companion

# The least Dice coefficient between the emoji of a keyword and those of its translation.
_LEAST_OVERLAP = 0.6
# Two keywords that share only one emoji may merely be about the same picture.
_FEWEST_SHARED = 2
# Keywords are associations as often as translations: German "mag" (like) stands beside "cute".
# So they count no more than a dictionary's fourth sense.
_RANK = 4


def read(path: Path, _language: str) -> Iterator[Sense]:
    """The file is LOCALE/annotations.json, and that of English lies in the folder `en`."""
    english = _keywords(companion(path.parent.parent / "en" / path.name))
    english_emoji = _emoji_by_keyword(english)
    for keyword, emoji in _emoji_by_keyword(_keywords(path)).items():
        # Some locales have been filled up with English.
        if keyword in english_emoji:
            continue
        shared = Counter(word for one in emoji for word in english.get(one, ()))
        overlaps = {
            word: 2 * count / (len(emoji) + len(english_emoji[word]))
            for word, count in shared.items()
            if count >= _FEWEST_SHARED
        }
        if (best := max(overlaps.values(), default=0)) >= _LEAST_OVERLAP:
            words = [word for word, overlap in overlaps.items() if overlap == best]
            yield Sense(keyword, definition=", ".join(words), rank=_RANK)


def _keywords(path: Path) -> dict[str, list[str]]:
    annotations = json.loads(path.read_bytes())["annotations"]["annotations"]
    return {emoji: found.get("default", []) for emoji, found in annotations.items()}


def _emoji_by_keyword(keywords: Mapping[str, list[str]]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for emoji, words in keywords.items():
        for word in words:
            found[word].append(emoji)
    return found
