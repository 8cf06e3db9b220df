import json
from importlib import resources

import emoji
import numpy as np

from sentiglot.reading.kaomoji import PARTS_FILE
from sentiglot.text.tokens import term_of
from sentiglot_pipeline.merging.faces import emoji_scores
from sentiglot_pipeline.merging.kaomoji import fit_parts


class BlindEncoder:
    def vectors(self, words):
        return np.zeros((len(words), 1), np.float32)


def test_every_emoji_is_scored_even_if_the_table_never_counted_it(tmp_path):
    ranking = tmp_path / "ranking.csv"
    ranking.write_text(
        "Emoji,Occurrences,Positive,Negative\n💔,500,100,200\n👮,500,0,400\n", "utf-8"
    )
    scores = emoji_scores(ranking, BlindEncoder())
    assert set(scores) == {term_of(picture, "und") for picture in emoji.EMOJI_DATA} - {""}
    assert max(scores[face] for face in "🤬🤮🖕🙁😰💔") <= -0.25
    assert min(scores[face] for face in "😀😁🥰🥳") >= 0.25
    assert scores["👮"] == scores["🦽"] == scores["🇺🇦"] == 0


def test_the_parts_of_kaomoji_take_the_signs_of_their_faces():
    faces = {f"^{mouth}^": 0.6 for mouth in "oωv▽∀"} | {f"╥{mouth}╥": -0.6 for mouth in "oωv_﹏"}
    shipped = json.loads((resources.files("sentiglot") / "data" / PARTS_FILE).read_bytes())
    for parts in (fit_parts(faces), shipped):
        assert parts["╥"] < 0 < parts["^"]
