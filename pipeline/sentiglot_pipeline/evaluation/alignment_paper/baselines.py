"""The alignment paper's baselines (section 3): translated seeds, and labels from emoticons."""

from collections.abc import Iterable

import regex

from sentiglot.lexicons import Entry
from sentiglot.text.tokens import scan, term_of
from sentiglot_pipeline.alignment.seeds import Seeds, merge
from sentiglot_pipeline.evaluation.alignment_paper.translation import Translator

# Faces that are "very distinctly positive or negative", as `term_of` spells them.
_HAPPY = regex.compile(r"[:;=]'?[)\]d]|\([:;]|xd|<3|\^[_.-]?\^|\)\)")
_SAD = regex.compile(r">?[:;=]'?[(\[c@]|</3|t[_.]t|;_;|\(\(")


def entries_of(seeds: Seeds) -> list[Entry]:
    """Seeds as a lexicon: L_MPQA, or L_M+W once they are expanded."""
    return [
        Entry(term, seed.score, "phrase" if " " in term else "word", strong=seed.strong)
        for term, seed in seeds.items()
    ]


def translated_lexicon(seeds: Seeds, translate: Translator, language: str) -> list[Entry]:
    """L_M+W+MT: the strong seeds, each translated without context."""
    strong = [word for word, seed in seeds.items() if seed.strong]
    texts = sorted({*strong, *" ".join(strong).split()})
    terms = {
        text: term_of(new, language) for text, new in zip(texts, translate(texts), strict=True)
    }
    # Half of an idiom says nothing, so a phrase that comes back as one of its words is left out.
    found = [
        (terms[word], seeds[word])
        for word in strong
        if terms[word] and (" " not in word or terms[word] not in map(terms.get, word.split()))
    ]
    return entries_of(merge(found))


def label_by_emoticons(pool: Iterable[str], language: str) -> tuple[list[str], list[str]]:
    """C_emoticons: the texts with happy faces and no sad one, or the reverse, and their labels.

    >>> label_by_emoticons(["Sun :-)", "Rain :(", "Both :) :(", "None"], "eng")
    (['Sun :-)', 'Rain :('], ['positive', 'negative'])
    """
    labels = {}
    for text in pool:
        faces = [term_of(t.text, language) for t in scan(text, language) if t.kind == "emoticon"]
        happy, sad = (any(map(kind.fullmatch, faces)) for kind in (_HAPPY, _SAD))
        if happy != sad:
            labels[text] = "positive" if happy else "negative"
    return list(labels), list(labels.values())
