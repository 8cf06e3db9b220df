"""The slow stages of one language. None depends on the seeds, and each is cached by content."""

import hashlib
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry
from sentiglot.text.tokens import words
from sentiglot_pipeline.alignment import links as alignment
from sentiglot_pipeline.alignment.english import NEGATORS
from sentiglot_pipeline.alignment.links import Links
from sentiglot_pipeline.alignment.modifiers import translations
from sentiglot_pipeline.alignment.negation import VERSION as NEGATION_VERSION
from sentiglot_pipeline.alignment.negation import Negation, learn_negation
from sentiglot_pipeline.build.dictionaries import dictionary_links
from sentiglot_pipeline.build.holdout import split_bitext, split_edition
from sentiglot_pipeline.build.inputs import Inputs, OwnLicence
from sentiglot_pipeline.cache import cached
from sentiglot_pipeline.corpora import bibles, parallel
from sentiglot_pipeline.corpora.bibles import EditionFile
from sentiglot_pipeline.corpora.checks import check
from sentiglot_pipeline.corpora.frequent import common_words
from sentiglot_pipeline.corpora.model import Bitext, Edition, Source
from sentiglot_pipeline.corpora.verses import NEW_TESTAMENT
from sentiglot_pipeline.embedding.transfer import Transfer

# Raise it when the same editions and transfer would give another `zs`, which caches must forget.
ZERO_SHOT_VERSION = 1
# More editions of one language add little but time.
_MOST_EDITIONS = 3
_WHOLE = 0.9
_MOST_HELD_OUT = 400
_MOST_NEGATION_PAIRS = 10_000


@dataclass(frozen=True)
class Reading:
    """How Bibles and parallel text are read."""

    english: tuple[EditionFile, ...]
    recipe: str = "default"
    only_open: bool = False
    licence: OwnLicence = field(default_factory=OwnLicence)


@dataclass
class Aligned:
    """`held_out` has pairs of English and the language, and `left_out` each fault.

    The links of `dictionaries` stand apart, since they tell meanings but not how words are used.
    """

    links: list[Links] = field(default_factory=list)
    held_out: list[tuple[str, str]] = field(default_factory=list)
    editions: list[Source] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    dictionaries: tuple[Links, ...] = ()

    @property
    def all_links(self) -> list[Links]:
        return [*self.links, *self.dictionaries]

    @property
    def sources(self) -> list[Source]:
        """What the links were made from."""
        return [source for links in self.all_links for source in links.sources]

    def files(self, inputs: Inputs) -> list[EditionFile]:
        """The files of the editions that were chosen."""
        names = {source.name for source in self.editions}
        return [file for file in inputs.editions if file.name in names]


def align(inputs: Inputs, reading: Reading) -> Aligned:
    """The Bibles, the other parallel text and the word lists, each aligned as one corpus."""
    found = Aligned()
    if inputs.editions:
        key = [reading.recipe, reading.only_open, alignment.VERSION, _digest(reading.english)]
        key += [reading.licence] if reading.licence != OwnLicence() else []
        found = cached("bibles", [*key, _digest(tuple(inputs.editions))], _bibles, inputs, reading)
    given = [replace(one, source=reading.licence.applied(one.source)) for one in inputs.bitexts]
    for kind in ("parallel", "wordlist"):
        bitexts = [
            bitext
            for bitext in given
            if bitext.source.kind == kind and (bitext.source.open or not reading.only_open)
        ]
        try:
            _add_bitexts(found, bitexts, reading.recipe)
        except SentiglotError:
            _add_bitexts(found, [one for one in bitexts if _is_sound(one, found)], reading.recipe)
    found.links = [links for links in found.links if links.terms]
    try:
        found.dictionaries = dictionary_links(inputs.dictionaries)
    except SentiglotError as error:
        found.left_out.append(f"the dictionaries of {inputs.language}: {error}")
    return found


def negation(inputs: Inputs, aligned: Aligned, reading: Reading, affixes: list[str]) -> Negation:
    """What one edition's New Testament and the other parallel text show of negation.

    `affixes` are known to negate already, and only their exceptions are wanted.
    """
    links = [one for one in aligned.links if not one.is_wordlist]
    if not links:
        return Negation()
    used = {source.name for one in links for source in one.sources}
    files = tuple(aligned.files(inputs)[:1])
    bitexts = [bitext for bitext in inputs.bitexts if bitext.source.name in used]
    negators = sorted(translations(links, NEGATORS))

    def learn() -> Negation:
        english = _read_english(reading.english)[-1:]
        verses = [bibles.bitext(learnt_part(file), english) for file in files]
        learnt = [*verses, *(split_bitext(bitext)[0] for bitext in bitexts)]
        pairs = (pair for one in learnt for pair in islice(one.pairs(), _MOST_NEGATION_PAIRS))
        return learn_negation(pairs, links, negators, affixes)

    key = [NEGATION_VERSION, reading.recipe, _digest(reading.english), _digest(files), negators]
    return cached("negation", [*key, affixes, *map(parallel.fingerprint, bitexts)], learn)


def digests(inputs: Inputs) -> dict[str, str]:
    """What tells the content of each source from another's, by name."""
    found = {bitext.source.name: parallel.fingerprint(bitext) for bitext in inputs.bitexts}
    found |= {one.source.name: one.checksum.partition(":")[2] for one in inputs.dictionaries}
    sound = tuple(file for file in inputs.editions if not file.fault)
    found |= {file.name: digest for file, digest in zip(sound, _digest(sound), strict=True)}
    return {name: digest[:12] for name, digest in found.items()}


def zero_shot(files: Sequence[EditionFile], transfer: Transfer) -> list[Entry]:
    """The `zs` lexicon of sound editions."""
    key = [ZERO_SHOT_VERSION, _digest(tuple(files)), _transfer_digest(transfer)]
    return cached("zs", key, lambda: transfer.entries([learnt_part(file) for file in files]))


def learnt_part(file: EditionFile) -> Edition:
    return split_edition(_new_testament(file.read()))[0]


def _bibles(inputs: Inputs, reading: Reading) -> Aligned:
    found, sound = Aligned(), []
    english = _read_english(reading.english)
    for file in reading.english if inputs.language == "eng" else inputs.editions:
        try:
            edition = file.read()
        except SentiglotError as error:
            found.left_out.append(str(error))
            continue
        edition = replace(edition, source=reading.licence.applied(edition.source))
        if reason := check(edition, english):
            found.left_out.append(f"{file.path}: {reason}.")
        elif edition.source.open or not reading.only_open:
            sound.append(edition)
    chosen = _choose(sound, frozenset(common_words(inputs.language)))
    found.editions = [edition.source for edition in chosen]
    if chosen and inputs.language != "eng":
        learnt, held = zip(*map(split_edition, chosen), strict=True)
        bitexts = [bibles.bitext(edition, english) for edition in learnt]
        found.links = [alignment.link(bitexts, inputs.language, reading.recipe)]
        verses = bibles.bitext(_new_testament(held[0]), english[-1:])
        found.held_out = _sample(verses, _MOST_HELD_OUT)
    return found


def _choose(editions: list[Edition], common: frozenset[str]) -> list[Edition]:
    """The best few editions, given the language's common words of today if we know them."""
    sizes = {one.source: len(_new_testament(one).verses) for one in editions}
    whole = [one for one in editions if sizes[one.source] >= _WHOLE * max(sizes.values())]
    # A whole edition that is open is as good as any, and leaves the lexicon open.
    editions = [one for one in whole if one.source.open] or whole

    def merit(edition: Edition) -> tuple[float, int]:
        sample = words(" ".join(list(edition.verses.values())[-500:]), edition.language)
        return sum(word in common for word in sample) / max(len(sample), 1), len(edition.verses)

    best = sorted(editions, key=merit, reverse=True)[:_MOST_EDITIONS]
    # The Old Testament takes four times as long, and helps little beside a modern vocabulary.
    kept_whole = 0 if common else 1
    return best[:kept_whole] + [_new_testament(one) for one in best[kept_whole:]]


def _add_bitexts(found: Aligned, bitexts: list[Bitext], recipe: str) -> None:
    if bitexts:
        names = [(bitext.source, parallel.fingerprint(bitext)) for bitext in bitexts]
        key = [recipe, alignment.VERSION, names]
        links, held_out = cached(bitexts[0].source.kind, key, _bitexts, bitexts, recipe)
        found.links.append(links)
        found.held_out += held_out


def _is_sound(bitext: Bitext, found: Aligned) -> bool:
    """Reads it through, and notes the fault if it has one."""
    try:
        deque(bitext.pairs(), maxlen=0)
    except SentiglotError as error:
        found.left_out.append(str(error))
        return False
    return True


def _bitexts(bitexts: list[Bitext], recipe: str) -> tuple[Links, list[tuple[str, str]]]:
    learnt, held = zip(*map(split_bitext, bitexts), strict=True)
    links = alignment.link(learnt, bitexts[0].language, recipe)
    return links, [pair for one in held for pair in _sample(one, _MOST_HELD_OUT // len(held))]


def _sample(bitext: Bitext, size: int) -> list[tuple[str, str]]:
    return list(islice(bitext.pairs(), size))


def _new_testament(edition: Edition) -> Edition:
    """An edition that has only the Old Testament stays as it is."""
    verses = {verse: text for verse, text in edition.verses.items() if verse > NEW_TESTAMENT}
    return replace(edition, verses=verses) if verses else edition


@lru_cache(maxsize=1)
def _read_english(files: tuple[EditionFile, ...]) -> list[Edition]:
    return [file.read() for file in files]


@lru_cache(maxsize=4)
def _digest(files: tuple[EditionFile, ...]) -> list[str]:
    return [file.fingerprint() for file in files]


@lru_cache(maxsize=1)
def _transfer_digest(transfer: Transfer) -> str:
    arrays = transfer.verses, transfer.basis, *transfer.svms
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()
