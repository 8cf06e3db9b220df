"""A language's grammar: what its parallel text shows, and what the table adds."""

from collections.abc import Sequence
from typing import Any

from sentiglot_pipeline.alignment.grammar_table import with_written_grammar, written_grammar
from sentiglot_pipeline.alignment.links import Links
from sentiglot_pipeline.alignment.modifiers import modifiers, translations
from sentiglot_pipeline.build import stages
from sentiglot_pipeline.build.inputs import Inputs
from sentiglot_pipeline.build.stages import Aligned, Reading

# Where more of the different words than this have a capital, it marks nouns, as in German.
_MOST_NAMES = 0.35


def grammar_of(inputs: Inputs, aligned: Aligned, reading: Reading) -> dict[str, Any]:
    """The fields of `Rules` that differ from language to language."""
    language = inputs.language
    if language == "eng":
        return english_grammar()
    listed = written_grammar(language)["affixes"]
    known = [affix for affix, role in listed.items() if role == "negator"]
    negation = stages.negation(inputs, aligned, reading, known)
    induced = modifiers(aligned.links) | {
        "affixes": dict.fromkeys(negation.affixes, "negator"),
        "exceptions": negation.exceptions,
        "reach_ahead": negation.ahead,
        "reach_behind": negation.behind,
        "capitals": _capitals(aligned.links),
    }
    # A dictionary has many rare senses, so it gives only the plainest negators, as a last resort.
    if not aligned.links:
        induced["negators"] = translations(aligned.dictionaries, frozenset({"not", "no", "never"}))
    return with_written_grammar(induced, language)


def english_grammar() -> dict[str, Any]:
    """English is the other side of all parallel text, so its words come from the table alone."""
    return with_written_grammar({"capitals": "names", "reach_ahead": 4}, "eng")


def _capitals(links_list: Sequence[Links]) -> str:
    """The last running text is the most modern: old Danish Bibles give nouns a capital too."""
    running = [links for links in links_list if not links.is_wordlist]
    return "nouns" if running and (running[-1].capitalised > 0.5).mean() > _MOST_NAMES else "names"
