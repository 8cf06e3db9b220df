"""One lexicon from several parts: what was served at first, and each source that a user added.

The result depends on the set of parts alone. It needs none of the pipeline's libraries, so that an
upgrade can lay a user's sources over a newer bundle.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from sentiglot.lexicons import NAME, Entry, Lexicon, Model
from sentiglot.reading.rules import POLAR, STRONG

# A model whose name ends so holds what is added to the model of the name before it.
INCREMENT = "+"
# The kinds of source that know everyday words.
GENERAL_KINDS = ("parallel", "wordlist", "encoder")

# The weight of evidence at which an entry's confidence is a half.
HALF_CONFIDENT = 0.6
_MOST_GLOSSES = 3
# A source's agreement with English on held-out text: that of misaligned pairs, and of sound ones.
_USELESS, _SOUND = 0.1, 0.5
_LEAST_TRUST = 0.01
# A source that is trusted less than this adds no term, modifier or model.
ENOUGH_TRUST = 0.5


def merge(main: Lexicon, others: Sequence[Lexicon]) -> Lexicon:
    """`main` with the others' evidence and models. It wins a tie, as an earlier other does."""
    if not others:
        return main
    entries = _entries(main, others)
    about = main.about | {
        "sources": _sources([main, *others]),
        "quality": _quality(main, others, entries),
    }
    return Lexicon(main.language, main.name, entries, merged_models(main, others), about)


def merged_models(main: Lexicon, others: Sequence[Lexicon]) -> dict[str, Model]:
    """A model that was fitted on a user's texts goes first, and then that of `main`."""
    trained = [part for part in others if not part.entries]
    built = [main, *(part for part in others if part.entries and trust(part) >= ENOUGH_TRUST)]
    models = {
        name: model
        for part in reversed([*trained, *built])
        for name, model in part.models.items()
        if not name.endswith(INCREMENT)
    }
    for part in trained:
        for name, model in models.items():
            if increment := part.models.get(name + INCREMENT):
                models[name] = _sum(model, increment)
    if rules := [part.models["rules"].parameters for part in built if "rules" in part.models]:
        models["rules"] = Model(_united(rules))
    return models


def trust(part: Lexicon) -> float:
    """From about 0 to 1. A file whose lines do not match must not dilute what is known."""
    agreement = part.about.get("quality", {}).get("agreement")
    if agreement is None:
        return 1.0
    return float(np.interp(agreement, (_USELESS, _SOUND), (_LEAST_TRUST, 1)))


def _entries(main: Lexicon, others: Sequence[Lexicon]) -> Sequence[Entry]:
    """A term that only `main` has keeps its entry as it is."""
    added: defaultdict[str, list[tuple[float, Entry]]] = defaultdict(list)
    for part in others:
        share = trust(part)
        for entry in part.entries:
            added[entry.term].append((share, entry))
    if not added:
        return main.entries
    entries = {entry.term: entry for entry in main.entries}
    for term, trusted in added.items():
        if term in entries:
            entries[term] = _mean([(1.0, entries[term]), *trusted])
        elif max(share for share, _ in trusted) >= ENOUGH_TRUST:
            entries[term] = _mean(trusted)
    return sorted(entries.values())


def _mean(trusted: Sequence[tuple[float, Entry]]) -> Entry:
    """One entry from those of several parts, each weighed by its evidence and its part's trust."""
    if len(trusted) == 1:
        return trusted[0][1]
    weighed = [(share * _weight(entry), entry) for share, entry in trusted]
    total = sum(weight for weight, _ in weighed)
    is_name = sum(weight for weight, entry in weighed if NAME in entry.sources) > total / 2
    score = 0.0 if is_name else round(sum(w * entry.score for w, entry in weighed) / total, 2) + 0.0
    entries = [entry for _, entry in sorted(weighed, key=lambda pair: -pair[0])]
    glosses = dict.fromkeys(gloss for entry in entries for gloss in entry.glosses)
    sources = sorted({source for entry in entries for source in entry.sources} - {NAME})
    return entries[0]._replace(
        score=score,
        confidence=max(round(total / (total + HALF_CONFIDENT), 1), 0.1),
        support=sum(entry.support for entry in entries),
        strong=abs(score) >= STRONG or all(entry.strong for entry in entries),
        glosses=tuple(glosses)[:_MOST_GLOSSES],
        sources=(*sources, NAME) if is_name else tuple(sources),
    )


def _weight(entry: Entry) -> float:
    """The inverse of how a weight became a confidence, which was rounded and so may be 1."""
    confidence = min(max(entry.confidence, 0.05), 0.95)
    return HALF_CONFIDENT * confidence / (1 - confidence)


def _sum(model: Model, increment: Model) -> Model:
    """Weights are added feature by feature, and so is each parameter that the increment has."""
    features = sorted({*model.features, *increment.features})
    rows = {feature: row for row, feature in enumerate(features)}
    weights = np.zeros((len(features), model.weights.shape[1]), np.float32)
    for one in (model, increment):
        weights[[rows[feature] for feature in one.features], : one.weights.shape[1]] += one.weights
    parameters = {
        name: np.add(model.parameters[name], change).round(3).tolist()
        for name, change in increment.parameters.items()
    }
    return Model(model.parameters | parameters, features, weights.round(3))


def _united(values: Sequence[Any]) -> Any:
    """Tables and lists are joined. Of anything else, the first counts.

    >>> _united([{"contrasts": ["but"], "band": 0.2}, {"contrasts": ["yet"], "band": 0.1}])
    {'band': 0.2, 'contrasts': ['but', 'yet']}
    """
    if all(isinstance(value, Mapping) for value in values):
        keys = sorted({key for value in values for key in value})
        return {key: _united([value[key] for value in values if key in value]) for key in keys}
    if len(values) > 1 and all(map(_is_word_list, values)):
        return sorted({word for value in values for word in value})
    return values[0]


def _is_word_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def _sources(parts: Iterable[Lexicon]) -> list[dict[str, Any]]:
    listed = [source for part in parts for source in part.about.get("sources", ())]
    return [source for at, source in enumerate(listed) if source not in listed[:at]]


def _quality(main: Lexicon, others: Sequence[Lexicon], entries: Sequence[Entry]) -> dict[str, Any]:
    """The counts are of the whole. The held-out texts are gone, so each part keeps its figures."""
    added = {
        part.about["sources"][0]["name"]: part.about.get("quality", {})
        for part in others
        if part.about.get("sources")
    }
    card = main.about.get("quality", {})
    kinds = {source.get("kind") for source in _sources([main, *others])}
    counts = {
        "polar_entries": sum(abs(entry.score) >= POLAR for entry in entries),
        "bible_only": "bible" in kinds and kinds.isdisjoint(GENERAL_KINDS),
    }
    counted = {name: count for name, count in counts.items() if name in card}
    return {**card, **counted, "measured_without": added}
