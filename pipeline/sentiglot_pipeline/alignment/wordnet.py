"""Princeton WordNet 3.0: its synsets, and how often an English word means each of them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.corpora.dictionaries.sense import PARTS

# An adjective may bear a mark of its position, as in "galore(ip)".
_MARK = re.compile(r"\(\w+\)$")
# The lexicographers' files of animals, artifacts, the body, food, objects, plants and substances.
_CONCRETE = {5, 6, 8, 13, 17, 20, 27}
# How a sense key writes each part of speech. 5 is an adjective that is a satellite of another.
_KEY_PARTS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
# Debian's corrections moved some synsets by a few bytes. Every line is longer than twice this.
_MOST_SHIFT = 24


class Synset(NamedTuple):
    """Words that share a meaning. `head` is the offset of the adjective that it is a shade of."""

    part: str
    offset: int
    lemmas: list[str]
    is_concrete: bool
    head: int | None


def read_synsets(folder: Path, part: str) -> Iterator[Synset]:
    """The synsets of "noun", "verb", "adj" or "adv", with lemmas as WordNet spells them."""
    for line in _lines(folder / f"data.{part}"):
        # The number of words is hexadecimal. Then come word, sense, word, sense, ... and pointers.
        offset, file, kind, number, rest = line.split(" ", 4)
        size = 2 * int(number, 16)
        *words, pointers = rest.split(" ", size)
        lemmas = [_MARK.sub("", word) for word in words[::2]]
        head = int(pointers.partition("& ")[2][:8]) if kind == "s" and "& " in pointers else None
        yield Synset(PARTS[part], int(offset), lemmas, int(file) in _CONCRETE, head)


def _lines(path: Path) -> list[str]:
    if not path.is_file():
        raise SentiglotError(
            f"WordNet is not in {path.parent}. Install Debian's wordnet-base, or set WNSEARCHDIR "
            "to the folder that holds data.noun."
        )
    # The licence's lines are indented.
    return [line for line in path.read_text("utf-8").splitlines() if line[:1].strip()]


class WordNet:
    """Synsets by name, and each word's senses with the commonest first."""

    def __init__(self, folder: Path) -> None:
        self.synsets = {
            (synset.part, synset.offset): synset
            for part in PARTS
            for synset in read_synsets(folder, part)
        }
        self._keys = sorted(self.synsets)
        self._senses: defaultdict[str, dict[str, list[int]]] = defaultdict(dict)
        for name, part in PARTS.items():
            for cells in map(str.split, _lines(folder / f"index.{name}")):
                self._senses[cells[0]][part] = list(map(int, cells[-int(cells[2]) :]))
        self._counts = {}
        for key, number, count in map(str.split, _lines(folder / "cntlist.rev")):
            lemma, _, rest = key.partition("%")
            self._counts[lemma, _KEY_PARTS[rest[0]], int(number)] = int(count)
        self._irregular = defaultdict(list)
        for form, verb, *_ in map(str.split, _lines(folder / "verb.exc")):
            self._irregular[verb].append(form)

    def verb_forms(self, verb: str) -> list[str]:
        """Its irregular forms, and what the regular endings would make of it, right or wrong."""
        stem = verb.removesuffix("e")
        return [*self._irregular.get(verb, ()), f"{verb}s", f"{stem}es", f"{stem}ed", f"{stem}ing"]

    def find(self, name: str) -> Synset | None:
        """The synset of a name such as "01123148-a" or "good.a.01"."""
        if match := re.fullmatch(r"(\d{8})-([nvasr])", name):
            part, offset = match[2].replace("s", "a"), int(match[1])
            place = bisect_left(self._keys, (part, offset - _MOST_SHIFT))
            near = [
                key for key in self._keys[place : place + 1] if key <= (part, offset + _MOST_SHIFT)
            ]
            return self.synsets[near[0]] if near else None
        if match := re.fullmatch(r"(.+)\.([nvasr])\.(\d+)", name):
            part, number = match[2].replace("s", "a"), int(match[3])
            offsets = self._senses.get(match[1], {}).get(part, [])[number - 1 : number]
            return self.synsets[part, offsets[0]] if offsets else None
        return None

    def uses(self, word: str) -> dict[tuple[str, int], float]:
        """The share of a word's uses that each synset has, by WordNet's tagged texts.

        Those are few, so each sense also counts by its place in the word's entry.
        """
        lemma = word.lower().replace(" ", "_")
        counts = {
            (part, offset): self._counts.get((lemma, part, number), 0) + 2 / number
            for part, offsets in self._senses.get(lemma, {}).items()
            for number, offset in enumerate(offsets, 1)
        }
        total = sum(counts.values())
        return {key: count / total for key, count in counts.items()}
