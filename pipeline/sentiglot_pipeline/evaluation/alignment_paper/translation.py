"""Machine translation from English, for the baselines: by a word list or a Hugging Face model."""

from collections.abc import Callable, Sequence
from pathlib import Path

from sentiglot.errors import SentiglotError
from sentiglot.formats.packed import naming_faults
from sentiglot.text.languages import name_of
from sentiglot.text.tokens import scan, words
from sentiglot_pipeline.alignment.links import link
from sentiglot_pipeline.corpora.model import Bitext, Source
from sentiglot_pipeline.corpora.pairs import TATOEBA, TATOEBA_CHALLENGE, Pairs, Table

# Each text's translation, which is empty where there is none.
Translator = Callable[[Sequence[str]], list[str]]

_BATCH = 32


def named(name: str, language: str) -> Translator:
    """By the table of English words and translations at this path, or the model of this name."""
    path = Path(name)
    if path.suffix.lower() not in (".tsv", ".csv", ".txt"):
        return by_model(name, language)
    if not path.is_file():
        raise SentiglotError(f"There is no word list at {name}. Check the path.")
    source = Source(path.stem, "wordlist")
    return by_words([Bitext(language, source, Pairs((Table(path, 0),), source))])


def default_bitexts(bitexts: Sequence[Bitext]) -> list[Bitext]:
    """A language's word lists, or else Tatoeba, from whose short sentences one can be induced."""
    lists = [bitext for bitext in bitexts if bitext.source.kind == "wordlist"]
    return (
        lists or [b for b in bitexts if b.source in (TATOEBA, TATOEBA_CHALLENGE)] or list(bitexts)
    )


def by_words(bitexts: Sequence[Bitext]) -> Translator:
    """Word for word, by each word's likeliest translation. Emoticons and hashtags stay."""
    links = link(bitexts, bitexts[0].language)
    best: list[int] = links.counts.argmax(axis=0).tolist() if links.english else []
    dictionary = {word: links.terms[row] for word, row in zip(links.english, best, strict=True)}

    def translate(text: str) -> str:
        if whole := dictionary.get(" ".join(words(text, "eng"))):
            return whole
        parts = (
            dictionary.get(" ".join(words(token.text, "eng")))
            if token.kind == "word"
            else token.text
            for token in scan(text, "eng")
        )
        return " ".join(filter(None, parts))

    return lambda texts: [translate(text) for text in texts]


def by_model(name: str, language: str) -> Translator:
    """A sequence-to-sequence model: one for this pair, as OPUS-MT's are, or T5 with its prompt."""
    try:
        import torch
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
    except ImportError:
        raise SentiglotError(f"{name} needs PyTorch. Install sentiglot[encoder].") from None
    fix = "Name a sequence-to-sequence model of Hugging Face, or a word list that ends in .tsv."
    with naming_faults(f"The translation model {name!r}", fix):
        tokeniser = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = AutoModelForSeq2SeqLM.from_pretrained(name, trust_remote_code=False)
    prompt = (
        f"translate English to {name_of(language)}: " if model.config.model_type == "t5" else ""
    )
    tasks = (getattr(model.config, "task_specific_params", None) or {}).values()
    if prompt and tasks and prompt not in [task.get("prefix") for task in tasks]:
        raise SentiglotError(
            f"{name} does not translate into {name_of(language)}. Name another, or a word list."
        )

    def translate(texts: Sequence[str]) -> list[str]:
        # A batch takes as long as its longest text, so texts of one length go together.
        waiting = sorted(set(texts), key=lambda text: (len(text), text))
        found: dict[str, str] = {}
        for start in range(0, len(waiting), _BATCH):
            batch = waiting[start : start + _BATCH]
            inputs = tokeniser([prompt + text for text in batch], padding=True, return_tensors="pt")
            with torch.inference_mode():
                outputs = model.generate(
                    **inputs, num_beams=1, max_new_tokens=2 * inputs["input_ids"].shape[1]
                )
            translations = tokeniser.batch_decode(outputs, skip_special_tokens=True)
            found.update(zip(batch, translations, strict=True))
        return [found[text] for text in texts]

    return translate
