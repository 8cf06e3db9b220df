"""The labelled texts and the pools that a command was given."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from sentiglot.text.languages import resolve
from sentiglot_pipeline.build.inputs import OwnLicence
from sentiglot_pipeline.corpora.labelled import Labelled, read_pool, read_sets, source_of
from sentiglot_pipeline.corpora.model import Source


@dataclass(frozen=True)
class Texts:
    """`dev` only measures. Each of `pools` has no labels, and a `train` set is a pool too."""

    train: Sequence[Labelled] = ()
    dev: Sequence[Labelled] = ()
    pools: Sequence[Labelled] = ()
    licence: OwnLicence = field(default_factory=OwnLicence)

    @classmethod
    def read(cls, folder: Path | None, names: Sequence[str], pools: Sequence[Path]) -> Self:
        """A pool's file name starts with its language, as in `hau-tweets.txt`."""
        has_dev = folder and any(folder.glob("*/*.dev.tsv"))
        return cls(
            read_sets(folder, "train", names) if folder else [],
            read_sets(folder, "dev") if folder and has_dev else [],
            [Labelled(p.stem, resolve(p.stem.partition("-")[0]), read_pool(p), []) for p in pools],
        )

    @property
    def learnt(self) -> list[Labelled]:
        """All that is learnt from."""
        return [*self.train, *self.pools]

    @property
    def languages(self) -> set[str]:
        return {found.language for found in [*self.learnt, *self.dev]}

    @property
    def closed(self) -> set[str]:
        """The sets and pools whose licence is not known to allow commercial use."""
        return {found.name for found in self.learnt if not self.source(found).open}

    def only_open(self) -> Self:
        closed = self.closed
        train, pools = (
            [one for one in sets if one.name not in closed] for sets in (self.train, self.pools)
        )
        return replace(self, train=train, pools=pools)

    def of(self, language: str) -> Self:
        train, dev, pools = (
            [found for found in sets if found.language == language]
            for sets in (self.train, self.dev, self.pools)
        )
        return replace(self, train=train, dev=dev, pools=pools)

    def source(self, found: Labelled) -> Source:
        return self.licence.applied(source_of(found.name))

    def pool(self, language: str) -> tuple[list[str], list[Source]]:
        own = self.of(language).learnt
        return [text for found in own for text in found.texts], list(map(self.source, own))

    def digests(self) -> Mapping[str, str]:
        """What tells each set's content from another's, by name."""
        return {found.name: digest(found) for found in self.learnt}


def digest(found: Labelled) -> str:
    return hashlib.sha256(repr((found.texts, found.labels)).encode()).hexdigest()[:12]
