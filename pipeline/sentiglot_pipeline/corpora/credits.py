"""The credits page: `python -m sentiglot_pipeline.corpora.credits docs/credits.md` writes it."""

import argparse
import re
import tomllib
from importlib import resources
from pathlib import Path

from sentiglot.text.languages import name_of
from sentiglot_pipeline.corpora.licences import is_open
from sentiglot_pipeline.corpora.manifest import Origin, Pin, origins, pins

_OPENING = """# Credits

Sentiglot's lexicons are learnt from the work of these translators and researchers. They hold terms
and numbers, never passages. Licences are as each source states them, or "unclear" where we
[doubt the statement](sources.md#licences). "Open" means that the licence allows commercial use. A
release may leave a source out: `/v1/languages/{language}` names those that a language was built
from. The [data licence](../app/sentiglot/data/LICENSE.md) has the notices that sources ask for.

Some English seeds were [labelled by a model](contextual.md#words-for-the-seeds) that builds on
`paraphrase-multilingual-mpnet-base-v2` (Reimers and Gurevych 2020, Apache-2.0).

`python -m sentiglot_pipeline.corpora.credits docs/credits.md` writes this page from the
[manifest](sources.md#the-manifest).
"""


def page() -> str:
    editions = sorted(
        (pin for pin in pins() if pin.origin.kind == "bible" and pin.language),
        key=lambda pin: (pin.language, pin.path),
    )
    dictionaries = [
        pin for pin in pins() if pin.origin.kind == "wordlist" and pin.credit != pin.origin.credit
    ]
    header = ("Language", "Edition", "Credit", "Licence", "Open")
    return "\n".join(
        [
            _OPENING,
            "## Collections\n",
            _table(("Credit", "Pinned at", "Licence"), list(map(_origin, origins().values()))),
            "## Labelled texts and pools\n",
            _table(("Name", "Credit", "Licence"), _texts()),
            "## Dictionaries with a credit of their own\n",
            _table(header, [_edition(pin) for pin in dictionaries]),
            "## Bibles\n",
            _table(header, [_edition(pin) for pin in editions if pin.role != "extra"]),
            "## Bibles that `--all-ebible` adds\n",
            _table(header, [_edition(pin) for pin in editions if pin.role == "extra"]),
        ]
    )


def _origin(origin: Origin) -> tuple[str, ...]:
    place = origin.package or f"{origin.repository}, {origin.commit[:10]}"
    return origin.credit, place, "by edition" if origin.licence == "unstated" else origin.licence


def _texts() -> list[tuple[str, ...]]:
    file = resources.files("sentiglot_pipeline") / "data" / "texts.toml"
    sets = tomllib.loads(file.read_text("utf-8"))
    return [(name, terms["credit"], terms["licence"]) for name, terms in sets.items()]


def _edition(pin: Pin) -> tuple[str, ...]:
    language = f"{name_of(pin.language)} ({pin.language})"
    edition = f"{pin.origin.name}: {Path(pin.path).stem}"
    return language, edition, pin.credit, pin.licence, "yes" if is_open(pin.licence) else "no"


def _table(header: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    escaped = [[re.sub(r"([\\|<*_`\[])", r"\\\1", cell) for cell in row] for row in rows]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *escaped))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write the credits page.")
    parser.add_argument("file", type=Path)
    parser.parse_args().file.write_text(page(), "utf-8", newline="\n")
