"""The word lists of other tools: VADER, AFINN and LIWC. They match whole words, so no subwords."""

import math
import re
from collections.abc import Callable, Iterable, Iterator

from sentiglot.errors import SentiglotError
from sentiglot.formats.layout import Row
from sentiglot.formats.notice import Notice
from sentiglot.formats.rows import Pages
from sentiglot.formats.spellings import spellings
from sentiglot.lexicons import SHARED_LANGUAGE, Entry
from sentiglot.reading.rules import POLAR

# The score that stands for 1.
SCALES = {"vader": 4.0, "afinn": 5.0}

VADER_NOTE = "This format leaves out subwords."
AFINN_NOTE = (
    "This format leaves out subwords, and terms weaker than 0.1, which round to 0. The afinn "
    "package misses terms that end in a vowel sign, as many do in Hindi, Tamil or Thai, unless it "
    "is given word_boundary=False or the pattern in the manual."
)
LIWC_NOTE = f"This format leaves out subwords, and neutral terms: those weaker than {POLAR}."

# VADER applies its English negators and boosters only if its lexicon lacks them.
_VADER_RULE_WORD = re.compile(
    "(ai|are|ca|could|dare|did|does|do|had|has|have|is|might|must|need|ought|sha|should|was|were"
    "|wo|would)n'?t|cannot|despite|neither|never|none|nope|nor|not|nothing|nowhere|rarely|seldom"
    "|uhuh|without|absolutely|almost|amazingly|awfully|barely|completely|considerabl[ey]|decidedly"
    "|deeply|effing|enormous(ly)?|entirely|especially|exceptional(ly)?|extreme(ly)?|fabulously"
    "|(flipp|frack|frick|frigg|fuck|fugg)ing?|fully|greatly|hardly|hella|highly|hugely|incredibl[ey]"
    "|intensely|(kind|sort)(a|of)|less|little|major(ly)?|marginal(ly)?|more|most|occasional(ly)?"
    "|particularly|partly|purely|quite|really|remarkably|scarce(ly)?|slight(ly)?|so|somewhat"
    "|substantially|thoroughly|total(ly)?|tremendous(ly)?|uber|unbelievably|unusually|utter(ly)?"
    "|very|least"
).fullmatch
# In LIWC "*" is a wildcard, and the liwc package ends a word in its tree with "$".
_LIWC_RESERVED = re.compile(r"[*$]").search
_LIWC_SIGNS = {"posemo": 1, "tone_pos": 1, "emo_pos": 1, "positive": 1} | {
    "negemo": -1, "tone_neg": -1, "emo_neg": -1, "negative": -1,
}  # fmt: skip


def vader(pages: Pages, notice: Notice) -> Iterator[bytes]:
    """A term and a score from -4 to 4."""
    is_english = notice.language in ("eng", SHARED_LANGUAGE)

    def value(entry: Entry) -> float | None:
        return (
            None if is_english and _VADER_RULE_WORD(entry.term) else entry.score * SCALES["vader"]
        )

    return _lines(pages, notice.language, value)


def afinn(pages: Pages, notice: Notice) -> Iterator[bytes]:
    """A term and a whole number from -5 to 5. Terms that round to 0 are left out."""

    def value(entry: Entry) -> int | None:
        return _whole(entry.score) or None

    return _lines(pages, notice.language, value)


def liwc(pages: Pages, notice: Notice) -> Iterator[bytes]:
    """A term and its category. Neutral terms are left out."""

    def value(entry: Entry) -> int | None:
        if abs(entry.score) < POLAR or _LIWC_RESERVED(entry.term):
            return None
        return 1 if entry.score > 0 else 2

    yield b"%\n1\tposemo\n2\tnegemo\n%\n"
    yield from _lines(pages, notice.language, value)


def liwc_rows(lines: Iterable[str], name: str) -> Iterator[Row]:
    """Each term of a .dic file with its sign; that of a term in other categories alone is ""."""
    signs: dict[str, int] = {}
    marks = 0
    for number, line in enumerate(lines, 1):
        first, *rest = [cell.strip() for cell in line.strip().split("\t")]
        if first == "%" and marks < 2:
            marks += 1
        elif marks == 1 and len(words := line.lower().split()) > 1:
            signs[words[0].lstrip("0")] = _LIWC_SIGNS.get(words[1], 0)
        elif marks == 2 and first:
            categories = [category.lstrip("0") for category in " ".join(rest).split()]
            if not categories:
                raise SentiglotError(f"{name}, line {number}: put a tab and a category after it.")
            found = {signs.get(category, 0) for category in categories} - {0}
            yield number, [first, str(sum(found)) if found else ""]
    if marks < 2 or not any(signs.values()):
        raise SentiglotError(
            f"{name} lists no category of sentiment between two lines of '%'. "
            f"Those known are {', '.join(_LIWC_SIGNS)}."
        )


def as_held(score: float, format_: str | None) -> float:
    """A score as it comes back from a dump in that format.

    >>> [as_held(-0.45, format_) for format_ in ("vader", "afinn", "liwc")]
    [-0.45, -0.4, -1.0]
    """
    if format_ == "liwc":
        return math.copysign(1, score) * (abs(score) >= POLAR)
    return _whole(score) / SCALES["afinn"] if format_ == "afinn" else score


def _whole(score: float) -> int:
    return int(score * SCALES["afinn"] + math.copysign(0.5, score))


def _lines(pages: Pages, language: str, value: Callable[[Entry], float | None]) -> Iterator[bytes]:
    for page in pages:
        yield "".join(
            f"{spelling}\t{written}\n"
            for entry in page
            if entry.kind != "subword" and (written := value(entry)) is not None
            for spelling in spellings(entry, language)
        ).encode()
