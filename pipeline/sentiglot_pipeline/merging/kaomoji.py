"""Learning what the parts of a kaomoji say, such as the eyes "╥" and the mouth "▽".

People make up new kaomoji all the time, so no list holds them. The model scores any face by its
character n-grams. It depends on no corpus, so it is a file of the package and no part of a release.
"""

import gzip
import json
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge

from sentiglot.reading.kaomoji import face_key, find_kaomoji
from sentiglot.reading.ngrams import damping, ngrams
from sentiglot_pipeline.alignment.seeds import open_seeds

# The data set's emotions that have a sign. "Shy", "cool" and "surprised" have none.
_EMOTIONS = (
    "happy", "love", "angry", "sad", "crying", "hurt", "scared", "disgusted", "dissatisfied",
)  # fmt: skip
_SIZES = (1, 2, 3)
_FEWEST_FACES = 4
# A ridge draws scores toward 0. This puts a clear face on the scale of the emoticons.
_GAIN = 1.4
_FAINTEST = 0.04


def labelled_faces() -> dict[str, float]:
    """Each face's key, and the mean score of the English seeds that name its emotions."""
    seeds, found = open_seeds(), dict[str, list[float]]()
    for text, emotion in _entries():
        # An entry may be a scene with words. Its emotion is that of its face only if it has one.
        if len(spans := find_kaomoji(text)) == 1:
            found.setdefault(face_key(text[slice(*spans[0])]), []).append(seeds[emotion].score)
    return {face: float(np.mean(scores)) for face, scores in sorted(found.items())}


def fit_parts(faces: dict[str, float]) -> dict[str, float]:
    """The weight of each n-gram. The two signs count equally, so an unknown face scores 0."""
    counter = CountVectorizer(analyzer=lambda face: ngrams(face, _SIZES), min_df=_FEWEST_FACES)
    counts = counter.fit_transform(faces).multiply([[damping(len(face))] for face in faces])
    scores = np.array(list(faces.values()))
    shares = np.where(scores > 0, np.mean(scores > 0), np.mean(scores <= 0))
    model = Ridge(alpha=1.0, fit_intercept=False).fit(counts.tocsr(), scores, 0.5 / shares)
    weights = zip(
        counter.get_feature_names_out(), (_GAIN * model.coef_).round(2).tolist(), strict=True
    )
    return {part: weight for part, weight in weights if abs(weight) >= _FAINTEST}


def write_parts(parts: dict[str, float], path: Path) -> None:
    text = json.dumps(parts, ensure_ascii=False, separators=(",", ":"))
    path.write_text(text + "\n", "utf-8")


def _entries() -> Iterator[tuple[str, str]]:
    # The package's own reader would hold the whole file, which takes 500 MB.
    packed = resources.files("kaomoji_dataset") / "data" / "kaomoji.jsonl.gz"
    with packed.open("rb") as file, gzip.open(file) as lines:
        for entry in map(json.loads, lines):
            emotion = next(iter(entry["emotion"]), "")
            # Greetings are all filed as happy, whatever their faces show.
            if emotion in _EMOTIONS and entry["category"] != "greeting":
                yield entry["text"], emotion
