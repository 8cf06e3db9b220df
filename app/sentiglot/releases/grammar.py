"""A language's grammar words as a user sees and corrects them."""

from sentiglot.errors import SentiglotError
from sentiglot.reading.grammar import listed_words
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.records import Record
from sentiglot.releases.release import Release

# The roles as users write them, with the fields of `Rules` that list their words.
ROLE_FIELDS = {
    "negator": "negators",
    "near-negator": "near_negators",
    "intensifier": "intensifiers",
    "contrast": "contrasts",
    "concession": "concessions",
    "plain": "exceptions",
}
SIDES = ("precedes", "follows", "both")
# Corrections stand in the description of a language's corrections, which every worker reads.
MOST_CORRECTED = 1000

# Each corrected word's field of `Rules`, and its side.
GrammarCorrections = dict[str, tuple[str, str]]


class GrammarEntry(Record):
    """A grammar word, or an affix with a hyphen where the word goes on.

    `side` is where it stands, seen from what it acts on. `source` is `parallel text`,
    `model-written` or `correction`.
    """

    __slots__ = ()
    word: str
    role: str
    side: str
    source: str
    glosses: list[str]


def corrected_grammar(release: Release, language: str) -> GrammarCorrections:
    info = release.corrections.get(language)
    listed = info.about.get("grammar", {}) if info else {}
    return {word: (field, side) for word, (field, side) in listed.items()}


def grammar_entries(vocabulary: Vocabulary, corrected: GrammarCorrections) -> list[GrammarEntry]:
    """By role, and then by word."""
    rules, roles = vocabulary.rules, {field: role for role, field in ROLE_FIELDS.items()}
    words = {
        w: (roles[field], side) for w, (field, side) in (listed_words(rules) | corrected).items()
    }
    words |= {affix: (f"{role} affix", "both") for affix, role in rules.affixes.items()}
    sources = dict.fromkeys(rules.written, "model-written") | dict.fromkeys(corrected, "correction")

    def entry(word: str, role: str, side: str) -> GrammarEntry:
        is_affix, row = role.endswith(" affix"), vocabulary.row(word)
        return GrammarEntry(
            word=f"-{word}-".replace("- ", "").replace(" -", "") if is_affix else word,
            role=role,
            side=side,
            source=sources.get(word, "parallel text"),
            glosses=[] if is_affix or row is None else list(vocabulary.entries[row].glosses),
        )

    entries = (entry(word, role, side) for word, (role, side) in words.items())
    return sorted(entries, key=lambda one: (one.role, one.word))


def checked_role(role: str, side: str) -> tuple[str, str]:
    """The field of `Rules` and the side, for a role and side as a user wrote them.

    >>> checked_role("Near negator", "")
    ('near_negators', 'both')
    """
    field = ROLE_FIELDS.get("-".join(role.lower().replace("_", " ").split()))
    if field is None:
        raise SentiglotError(f"{role[:40]!r} is no role. Use {', '.join(ROLE_FIELDS)}.")
    if (side := side.strip().lower() or "both") not in SIDES:
        raise SentiglotError(f"{side[:40]!r} is no side. Use {', '.join(SIDES)}.")
    return field, side
