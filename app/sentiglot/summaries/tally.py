"""The running sums of one group. They take the same room however many texts it has."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

# A longer example is cut down to the stretch around its term.
LONGEST_EXAMPLE: Final = 280


@mypyc_attr(acyclic=True)
class TermTally:
    """One term in one group. Its example is the text to which it added most."""

    def __init__(self) -> None:
        self.texts = 0
        self.contribution = 0.0
        self.example: str | None = None
        self.example_id: str | int | None = None
        self.example_weight = 0.0

    def merge(self, other: "TermTally") -> None:
        self.texts += other.texts
        self.contribution += other.contribution
        if other.example is not None and (
            self.example is None or other.example_weight > self.example_weight
        ):
            self.example, self.example_id = other.example, other.example_id
            self.example_weight = other.example_weight


@mypyc_attr(acyclic=True)
class Tally:
    """Sums of the texts' scores and probabilities, of the user's labels, and by term."""

    def __init__(self) -> None:
        self.texts = 0
        self.score = 0.0
        self.negative = 0.0
        self.neutral = 0.0
        self.positive = 0.0
        # For each class in turn, sums over the labelled texts: of y, p, p² and p·y, where p is the
        # probability of the class and y is 1 if the label names it. Empty until there is a label.
        self.sample: list[float] = []
        self.terms: dict[str, TermTally] = {}

    @property
    def labelled(self) -> int:
        return round(sum(self.sample[::4]))

    def add(self, result: dict[str, Any], text: str, id_: str | int | None) -> None:
        """Counts a text by its result, or by that of one of its targets."""
        probabilities: dict[str, float] = result["probabilities"]
        score: float = result["score"]
        self.texts += 1
        self.score += score
        self.negative += probabilities["negative"]
        self.neutral += probabilities["neutral"]
        self.positive += probabilities["positive"]
        drivers: list[tuple[str, str, float, int]] | None = result.pop("drivers", None)
        if drivers is None:
            return
        for name, _, contribution, start in drivers:
            term = self.terms.get(name)
            if term is None:
                term = self.terms[name] = TermTally()
            term.texts += 1
            term.contribution += contribution
            if term.example is None or abs(contribution) > term.example_weight:
                term.example, term.example_id = _excerpt(text, start), id_
                term.example_weight = abs(contribution)

    def add_label(self, result: dict[str, Any], label: str) -> None:
        sums: list[float] = []
        for name in ("negative", "neutral", "positive"):
            p: float = result["probabilities"][name]
            y = 1.0 if name == label else 0.0
            sums += [y, p, p * p, p * y]
        self._add_sample(sums)

    def merge(self, other: "Tally") -> None:
        self.texts += other.texts
        self.score += other.score
        self.negative += other.negative
        self.neutral += other.neutral
        self.positive += other.positive
        self._add_sample(other.sample)
        for name, theirs in other.terms.items():
            ours = self.terms.get(name)
            if ours is None:
                ours = self.terms[name] = TermTally()
            ours.merge(theirs)

    def ranked(self) -> list[str]:
        """The terms, the weightiest first."""
        weights = [(-round(abs(term.contribution), 6), name) for name, term in self.terms.items()]
        return [name for _, name in sorted(weights)]

    def trim(self, terms: int, examples: int) -> None:
        """Keeps only so many of the weightiest terms, and the examples of still fewer."""
        if len(self.terms) > examples:
            kept = self.ranked()[:terms]
            self.terms = {name: self.terms[name] for name in kept}
            for name in kept[examples:]:
                self.terms[name].example = self.terms[name].example_id = None

    def _add_sample(self, sums: list[float]) -> None:
        if not self.sample:
            self.sample = sums.copy()
        else:
            for at, value in enumerate(sums):
                self.sample[at] += value


def _excerpt(text: str, start: int) -> str:
    if len(text) <= LONGEST_EXAMPLE:
        return text
    first = max(0, start - LONGEST_EXAMPLE // 2)
    last = first + LONGEST_EXAMPLE - 2
    return ("…" if first else "") + text[first:last] + ("…" if last < len(text) else "")
