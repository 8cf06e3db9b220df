"""Sentence alignment of translated documents (alignment paper, 4), by Gale and Church's lengths."""

import bisect
import re
from collections.abc import Iterator
from itertools import accumulate

import langcodes
import sentencex  # type: ignore[import-untyped, unused-ignore]
from nltk.translate import gale_church  # type: ignore[import-untyped, unused-ignore]

# The search is quadratic, so it looks this many sentences ahead and trusts the first half.
_WINDOW = 60
_PARAGRAPH = re.compile(r"\n\s*\n")


def split(document: str, language: str) -> list[str]:
    """A document's sentences. A blank line ends one; a single line break does not.

    >>> split("A title\\n\\nDr. Watson was\\nglad. He smiled.", "eng")
    ['A title', 'Dr. Watson was glad.', 'He smiled.']
    """
    tag = langcodes.standardize_tag(language, macro=True)
    paragraphs = (" ".join(part.split()) for part in _PARAGRAPH.split(document))
    found = (one.strip() for part in paragraphs if part for one in sentencex.segment(tag, part))
    return [sentence for sentence in found if sentence]


def align(english: list[str], text: list[str]) -> Iterator[tuple[str, str]]:
    """Pairs of one or two sentences a side. A sentence without a translation is left out."""
    if not english or not text:
        return
    # The model expects a letter for a letter, but Chinese needs a third as many as English.
    ratio = sum(map(len, english)) / sum(map(len, text))
    # Lengths in such a script also follow the English ones more loosely.
    model = gale_church.LanguageIndependent()
    model.VARIANCE_CHARACTERS *= max(ratio, 1) ** 2
    ours, theirs = [len(one) for one in english], [ratio * len(one) for one in text]
    our_ends, their_ends = [0, *accumulate(ours)], [0, *accumulate(theirs)]
    i = j = 0
    while i < len(english) and j < len(text):
        stop = min(i + _WINDOW, len(english))
        reach = their_ends[j] + our_ends[stop] - our_ends[i]
        is_last = stop == len(english)
        end = j + 2 * _WINDOW if is_last else bisect.bisect_left(their_ends, reach, j + 1)
        end = min(end, j + 2 * _WINDOW)
        beads = _beads(gale_church.align_blocks(ours[i:stop], theirs[j:end], model))
        trusted = beads if is_last else beads[: (len(beads) + 1) // 2]
        for left, right in trusted:
            yield " ".join(english[i + n] for n in left), " ".join(text[j + n] for n in right)
        if is_last or not trusted:
            i, j = stop, end
        else:
            i, j = i + trusted[-1][0][-1] + 1, j + trusted[-1][1][-1] + 1


def _beads(links: list[tuple[int, int]]) -> list[tuple[list[int], list[int]]]:
    """Links that share a sentence, joined.

    >>> _beads([(0, 0), (1, 1), (1, 2)])
    [([0], [0]), ([1], [1, 2])]
    """
    beads: list[tuple[set[int], set[int]]] = []
    for left, right in sorted(links):
        if not beads or (left not in beads[-1][0] and right not in beads[-1][1]):
            beads.append((set(), set()))
        beads[-1][0].add(left)
        beads[-1][1].add(right)
    return [(sorted(left), sorted(right)) for left, right in beads]
