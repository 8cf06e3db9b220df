"""An invented language: English with its letters shifted, in which every answer is known."""

import random
import string

import pytest

POSITIVE = ["happy", "wonderful", "lovely", "excellent", "beautiful", "friendly"]
NEGATIVE = ["terrible", "awful", "disgusting", "horrible", "stupid", "miserable"]
THINGS = ["table", "window", "bottle", "kitchen", "road", "letter", "chair", "river", "engine"]
PEOPLE = ["Peter", "Mary", "London"]
VERBS = ["is", "was", "seems", "looks", "remains"]


class Invented:
    def __init__(self, shift):
        letters = string.ascii_lowercase
        shifted = letters[shift:] + letters[:shift]
        self._table = str.maketrans(letters + letters.upper(), shifted + shifted.upper())

    def __call__(self, english):
        return english.translate(self._table)

    def sentences(self, size, seed=0, words=(POSITIVE, NEGATIVE)):
        """English sentences, each with its label."""
        draw = random.Random(seed)
        for _ in range(size):
            negative, negated = draw.random() < 0.5, draw.random() < 0.2
            thing, other = draw.sample(THINGS, 2)
            sentence = f"the {thing} of {draw.choice(PEOPLE)} {draw.choice(VERBS)}"
            if draw.random() < 0.25:
                yield f"{sentence} near {other} {draw.randrange(900)}", "neutral"
            else:
                modifier = "not " if negated else draw.choice(["very ", "", ""])
                sentence += f" {modifier}{draw.choice(words[negative])} today {draw.randrange(900)}"
                yield sentence, "negative" if negative != negated else "positive"

    def write_pairs(self, path, size=900, **options):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{en}\t{self(en)}\n" for en, _ in self.sentences(size, **options)))
        return path.parent

    def write_labelled(self, path, size=300, seed=1):
        path.parent.mkdir(parents=True, exist_ok=True)
        rows = (f"{label}\t{self(text)}\n" for text, label in self.sentences(size, seed))
        path.write_text("label\ttext\n" + "".join(rows))
        return path


@pytest.fixture(scope="session")
def invented():
    return Invented
