"""Scoring a table's rows in batches, and counting what became of them."""

from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from app.errors import SentiglotError, UnavailableError
from app.formats.cells import fold
from app.formats.layout import Row
from app.formats.table import lines_named
from app.scoring.results import Match, Result
from app.scoring.scorer import METHODS
from app.settings import read_settings
from app.store import Store
from app.store.catalogue import Catalogue
from app.store.scorers import Scorers
from app.text.detect import Detector
from app.text.languages import name_of

_MOST_FAULTS = 20
_OTHER_FAULTS = "They have further faults of these kinds."


class Job:
    """`added` names the columns that `extend` puts after the user's."""

    def __init__(
        self,
        store: Store,
        catalogue: Catalogue,
        options: Namespace,
        text_at: int,
        language_at: int | None,
    ) -> None:
        self._catalogue, self._options = catalogue, options
        self._text_at, self._language_at = text_at, language_at
        self._scorers = Scorers(store, read_settings().cache_entries)
        self._code = lru_cache(1024)(self._code_or_fault)
        self._labels: Counter[str] = Counter()
        self._languages: Counter[str] = Counter()
        self._blank = self._detected = 0
        self._faults: Counter[str] = Counter()
        self._fault_lines: dict[str, list[int]] = {}
        catalogue.check_name(options.lexicon)
        if options.method not in METHODS:
            raise UnavailableError(f"{options.method!r} is no method. Use {', '.join(METHODS)}.")
        self._given = catalogue.require(options.language) if options.language else None
        if self._given:
            self._method(self._given)
        self._shows_language = not self._given and language_at is None
        self.added = ["label", "score"] + ["language"] * self._shows_language
        self.added += ["matches"] * options.explain

    def extend(self, batch: list[Row]) -> list[list[str]]:
        """The rows with our cells. Those of a row that cannot be scored are empty."""
        for code, rows in self._by_language(batch).items():
            try:
                if code not in self._catalogue.release.lexicons:
                    raise UnavailableError(code)
                method = self._method(code)
            except UnavailableError as error:
                self._fail(rows, str(error))
                continue
            texts = [cells[self._text_at] for _, cells in rows]
            results = list(map(method, texts))
            for (_, cells), result in zip(rows, results, strict=True):
                cells += result["label"], str(result["score"])
                if self._shows_language:
                    cells.append(code)
                if "matches" in result:
                    cells.append(_explanation(result["matches"]))
            self._labels.update([result["label"] for result in results])
            self._languages[code] += len(rows)
            self._blank += texts.count("")
        return [cells for _, cells in batch]

    def summary(self) -> Iterator[str]:
        total = self._labels.total()
        shares = (
            f"{count:,} {label} ({count / total:.0%})"
            for label, count in self._labels.most_common()
        )
        yield f"Rows scored: {total:,}. {', '.join(shares)}".strip() + "." * bool(total)
        if total:
            counts = (f"{name_of(code)} {count:,}" for code, count in self._languages.most_common())
            detected = f" Detected for {self._detected:,} rows." if self._detected else ""
            yield f"Languages: {', '.join(counts)}.{detected} Release {self._catalogue.id}."
        if self._blank:
            yield f"Rows among them that have no text: {self._blank:,}."
        for fault, count in self._faults.items():
            yield f"Not scored, on {lines_named(self._fault_lines[fault], count)}: {fault}"

    def _method(self, code: str) -> Callable[[str], Result]:
        options = self._options
        scorer = self._scorers.get(self._catalogue, code, options.lexicon)
        return scorer.method(options.method, not options.no_neutral, options.explain)

    def _by_language(self, batch: list[Row]) -> dict[str, list[Row]]:
        """By code, or by what is wrong with the language. So no lexicon loads twice a batch."""
        at = self._language_at
        if at is None and self._given:
            return {self._given: batch}
        groups = defaultdict(list)
        for row in batch:
            if not (code := (at is not None and self._code(row[1][at])) or self._given):
                code = self._detector.detect(row[1][self._text_at])[0]
                self._detected += 1
            groups[code].append(row)
        return groups

    def _code_or_fault(self, cell: str) -> str:
        """A spreadsheet has "Hausa" as often as "ha"."""
        if not (tag := cell.strip()):
            return ""
        try:
            catalogue = self._catalogue
            code = catalogue.code(tag) or self._by_name.get(fold(tag)) or catalogue.code(fold(tag))
            return code or catalogue.require(tag)
        except SentiglotError as error:
            return str(error)

    def _fail(self, rows: list[Row], fault: str) -> None:
        if fault not in self._faults and len(self._faults) >= _MOST_FAULTS:
            fault = _OTHER_FAULTS
        self._faults[fault] += len(rows)
        lines = self._fault_lines.get(fault, []) + [line for line, _ in rows[:5]]
        self._fault_lines[fault] = lines[:5]
        for _, cells in rows:
            cells += [""] * len(self.added)

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """English names, also as they are said: Arabic for Standard Arabic."""
        names = {name_of(code): code for code in self._catalogue.codes}
        short = {"Arabic": "arb", "Chinese": "cmn", "Greek": "ell", "Persian": "pes"}
        served = {name: code for name, code in short.items() if code in self._catalogue.codes}
        return {fold(name): code for name, code in (served | names).items()}

    @cached_property
    def _detector(self) -> Detector:
        return Detector(self._catalogue.codes)


def _explanation(matches: list[Match]) -> str:
    """The weightiest first, as in "gut -0.40 (good, negated); heute +0.02 (today)"."""

    def words(match: Match) -> str:
        glosses = [gloss for gloss in match["glosses"][:1] if gloss != match["term"]]
        remarks = [*glosses, match["rule"], "corrected" if match["via"] == "override" else None]
        remark = ", ".join(filter(None, remarks))
        return f"{match['term']} {match['contribution']:+.2f}" + f" ({remark})" * bool(remark)

    telling = (match for match in matches if round(match["contribution"], 2))
    return "; ".join(map(words, sorted(telling, key=lambda match: -abs(match["contribution"]))))
