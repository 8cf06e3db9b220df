"""First scores for emoji and emoticons, before labelled texts and pools have their say."""

import csv
import unicodedata
from collections import defaultdict
from importlib import resources
from pathlib import Path

import numpy as np
from sklearn.linear_model import Ridge

from sentiglot.text.tokens import kind_of, scan, term_of
from sentiglot_pipeline.embedding.encoder import Encoder

RANKING = "Emoji_Sentiment_Data_v1.0.csv"

# Tweets with any emoji lean positive, so a picture must pass this to say something itself.
_CENTRE = 0.1
# An emoji counted this often has half of its score from the table, and half from its name.
_HALF = 20
# A rare picture of a thing says little, whatever its name resembles.
_THING = 0.4
_PICTURES = (*range(0x2600, 0x27C0), *range(0x1F300, 0x1FB00))
# Emoticons that VADER lacks, by one that it has which draws the same face.
_ALIKE = {
    ":)": ")) ^^ ^_^ ^-^ ^.^", ":(": "(( ;( =(", ":*": "*_* *-* *.* ;*", ":/": "-_- -.- ;/",
    ":|": "._.", ":'(": ";_; ;-; t_t t.t", ":p": ";p", ":d": ":'d", ">.<": ">_<",
}  # fmt: skip


def emoji_scores(ranking: Path, encoder: Encoder) -> dict[str, float]:
    """The table's scores, leaning on the Unicode name where it counted an emoji seldom or never.

    A name is scored by a map that is fitted to the table, so "fire" is not read as a disaster.
    """
    with ranking.open(encoding="utf-8-sig", newline="") as file:
        counts = {
            row["Emoji"]: (int(row["Occurrences"]), int(row["Positive"]) - int(row["Negative"]))
            for row in csv.DictReader(file)
        }
    names = {
        picture: unicodedata.name(picture, "").lower()
        for picture in [*counts, *map(chr, _PICTURES)]
        if term_of(picture, "und") == picture and kind_of(picture) == "emoji"
    }
    names = {picture: name for picture, name in names.items() if name}
    seen, net = np.array([counts.get(picture, (0, 0)) for picture in names]).T
    trust, measured = seen / (seen + _HALF), net / np.maximum(seen, 1) - _CENTRE
    vectors = encoder.vectors(list(names.values()))
    named = Ridge(alpha=0.5).fit(vectors, measured, trust).predict(vectors)
    named *= [1 if "face" in name or "heart" in name else _THING for name in names.values()]
    return dict(zip(names, (trust * measured + (1 - trust) * named).tolist(), strict=True))


def emoticon_scores() -> dict[str, float]:
    """VADER's emoticons. Spellings that share a term are averaged."""
    table = (resources.files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8")
    found = defaultdict(list)
    for text, score, *_ in (line.split("\t") for line in table.splitlines()):
        if [(token.kind, token.text) for token in scan(text, "und")] == [("emoticon", text)]:
            found[term_of(text, "und")].append(float(score) / 4)
    scores = {term: sum(every) / len(every) for term, every in found.items()}
    alike = {face: scores[known] for known, faces in _ALIKE.items() for face in faces.split()}
    return alike | scores
