"""What a caller may ask of scoring, and the limits that a service sets on it."""

import sys
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Annotated, Any, Literal, NamedTuple, TypedDict, cast, get_args, get_type_hints

from sentiglot.contextual import CONTEXTUAL_METHODS
from sentiglot.errors import SentiglotError, TooLargeError, UnavailableError
from sentiglot.lexicons import DEFAULT_LEXICON, LONGEST_TERM
from sentiglot.scoring import scorer

METHODS = (*scorer.METHODS, *CONTEXTUAL_METHODS)

LANGUAGE = "A BCP 47 tag or ISO 639 code, such as `de`, `deu` or `pt-BR`."
LEXICON = "`combined`, or another that /v1/languages lists for the language."
RELEASE = "Answer from this release instead of the current one."
TARGETS = "Adds the sentiment toward each of these names. An object gives each its aliases."
_MOST_TARGETS, _MOST_NAMES, _LONGEST_NAME = 100, 1000, 200


class Option(NamedTuple):
    """An option's default, and its description in the OpenAPI document."""

    default: Any
    description: str


class ScoreOptions(TypedDict, total=False):
    """The keywords of `sentiglot.score`, which are also the fields of a request to /v1/score.

    A new option is declared here, and passed to the scorer in `batch.scoring_for`.
    """

    language: Annotated[str | None, Option(None, f"{LANGUAGE} Without one, it is detected.")]
    method: Annotated[str, Option("auto", f"One of {', '.join(METHODS)}.")]
    lexicon: Annotated[str, Option(DEFAULT_LEXICON, LEXICON)]
    neutral: Annotated[bool, Option(True, "With false, every label is positive or negative.")]
    explain: Annotated[bool, Option(False, "Adds the matches behind each score.")]
    offsets: Annotated[
        Literal["codepoints", "utf16"], Option("codepoints", "What the offsets of matches count.")
    ]
    overrides: Annotated[
        dict[str, float | None] | None,
        Option(None, "Scores from -1 to 1 for terms, in this request alone. null silences a term."),
    ]
    sentences: Annotated[bool, Option(False, "Adds each sentence's own verdict, and `mixed`.")]
    targets: Annotated[list[str] | dict[str, list[str]] | None, Option(None, TARGETS)]
    release: Annotated[str | None, Option(None, RELEASE)]


OPTIONS: dict[str, tuple[Any, Option]] = {
    name: get_args(hint) for name, hint in get_type_hints(ScoreOptions, include_extras=True).items()
}
_DEFAULTS = {name: option.default for name, (_, option) in OPTIONS.items()}
_FLAGS = {name for name, (type_, _) in OPTIONS.items() if type_ is bool}


class Limits(NamedTuple):
    """The most characters in one text, and the most languages and matches in one batch.

    `contextual_characters` bounds all the texts of a batch that asks for the encoder.
    """

    text_characters: int = sys.maxsize
    languages: int = sys.maxsize
    matches: int = sys.maxsize
    contextual_characters: int = sys.maxsize

    def check_work(self, method: str, characters: int) -> None:
        """Refuses more text than the encoder may read at once. Other methods have no such limit."""
        if method in CONTEXTUAL_METHODS:
            check_count(characters, self.contextual_characters, f"characters for `{method}`")


def with_defaults(given: Mapping[str, Any]) -> ScoreOptions:
    """Every option, checked as far as that needs no release."""
    options = {**_DEFAULTS, **given}
    refuse_unknown(given, _DEFAULTS, "an option")
    if options["language"] is not None:
        check_language(options["language"])
    if (method := options["method"]) not in METHODS:
        raise UnavailableError(f"{shown(method)} is no method. Use {', '.join(METHODS)}.")
    if (offsets := options["offsets"]) not in ("codepoints", "utf16"):
        raise SentiglotError(f"`offsets` is {shown(offsets)}. Use 'codepoints' or 'utf16'.")
    for name in _FLAGS.intersection(given):
        # 1 and NumPy's booleans pass, but "false" must not count as true.
        if options[name] not in (True, False):
            raise SentiglotError(f"`{name}` is {shown(options[name])}. Use True or False.")
        options[name] = bool(options[name])
    if options["overrides"] is not None:
        options["overrides"] = _checked_overrides(options["overrides"])
    if options["targets"] is not None:
        options["targets"] = checked_targets(options["targets"])
    return cast(ScoreOptions, options)


def checked_targets(targets: Any) -> dict[str, list[str]]:
    """Each target with its aliases, from a list of names or from such a mapping."""
    if not isinstance(targets, Mapping):
        targets = {name: [] for name in _names(targets)}
    check_count(len(targets), _MOST_TARGETS, "targets")
    aliases = {target: _names(targets[target]) for target in _names(list(targets))}
    check_count(sum(map(len, aliases.values())), _MOST_NAMES, "aliases")
    return aliases


def _names(names: Any) -> list[str]:
    if not isinstance(names, list | tuple | set):
        raise SentiglotError(
            f"`targets` has {shown(names)} where a list belongs. Use ['Delta', 'battery'], "
            "or with aliases {'Delta': ['DL', '@DeltaAssist']}."
        )
    check_count(len(names), _MOST_NAMES, "names in `targets`")
    for name in names:
        if not isinstance(name, str) or not any(map(str.isalnum, name)):
            raise SentiglotError(f"A target is {shown(name)}. Use a name with letters or digits.")
        check_count(len(name), _LONGEST_NAME, "characters in a target")
    return list(names)


def _checked_overrides(overrides: Any) -> dict[str, float | None]:
    if not isinstance(overrides, Mapping) or not all(isinstance(term, str) for term in overrides):
        raise SentiglotError("`overrides` must map terms to scores, as in {'sick': 0.6}.")
    for term, score in overrides.items():
        check_count(len(term), LONGEST_TERM, "characters in an override")
        if score is not None and not (isinstance(score, Real) and abs(float(score)) <= 1):
            raise SentiglotError(
                f"`overrides.{term[:40]}` is {shown(score)}. Use a number from -1 to 1."
            )
    return {term: None if score is None else float(score) for term, score in overrides.items()}


def refuse_unknown(names: Iterable[Any], known: Collection[str], kind: str) -> None:
    """Refuses a name that is misspelt, say, and lists the right ones."""
    for name in names:
        if name not in known:
            raise SentiglotError(f"{shown(name)} is not {kind}. Use {', '.join(known)}.")


def check_language(tag: Any) -> None:
    """Refuses a language that is not a string."""
    if not isinstance(tag, str):
        raise SentiglotError(f"The language is {shown(tag)}. Send a code: 'de'.")


def check_count(count: int, most: int, things: str) -> None:
    """Refuses a request with too many of something."""
    if count > most:
        raise TooLargeError(
            f"The request has {count:,} {things}, and the limit is {most:,}. Send fewer at a time."
        )


def shown(value: Any) -> str:
    """A caller's value, short enough for a message.

    >>> [shown(value) for value in ("de", 5, None, True, [1], b"de")]
    ["'de'", '5', 'null', 'true', 'a list', 'of the type bytes']
    """
    if isinstance(value, str):
        return repr(value[:60])
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, Real):
        return str(value).lower()
    return "null" if value is None else f"of the type {type(value).__name__}"
