"""BPE segmentation (BPE paper, 3.1), learnt for each edition from its own normalised words."""

import io
import itertools
from collections.abc import Iterable, Mapping

import sentencepiece

from sentiglot.text.tokens import is_unspaced

SIZES = (2000, 4000, 8000)
BOUNDARY = "▁"

# SentencePiece skips lines of over 4,192 bytes.
_LONGEST_WORD = 1000


class Segmenter:
    """A BPE vocabulary of up to `size` pieces, or of all the characters if there are more.

    Merges never cross a word's edge, so word types with counts teach the same ones as running text.

    >>> segmenter = Segmenter({"love": 9, "loved": 3}, size=11)
    >>> segmenter.split(["loved"])
    [['▁love', 'd']]
    """

    def __init__(self, counts: Mapping[str, int], size: int = SIZES[-1]) -> None:
        # The lone boundary gives an empty text something to train on.
        lines = {_marked(word[:_LONGEST_WORD]): n for word, n in counts.items()} | {BOUNDARY: 1}
        self._letters = len(set("".join(lines))) + 1  # with the unknown piece
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(f"{word}\t{count}" for word, count in sorted(lines.items())),
            input_format="tsv",
            model_writer=model,
            model_type="bpe",
            vocab_size=max(size, self._letters),
            hard_vocab_limit=False,
            character_coverage=1.0,
            normalization_rule_name="identity",
            add_dummy_prefix=False,
            remove_extra_whitespaces=False,
            split_by_unicode_script=False,
            split_by_number=False,
            bos_id=-1,
            eos_id=-1,
            num_threads=1,
            minloglevel=2,
        )
        self._model = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
        pieces = self._model.id_to_piece(list(range(1, len(self._model))))
        self._merges = [piece for piece in pieces if len(piece) > 1]

    def split(self, words: Iterable[str]) -> list[list[str]]:
        """Each word's pieces. The first bears `BOUNDARY`, unless the script has no spaces."""
        marked = [_marked(word) for word in words]
        pieces: list[list[str]] = self._model.encode(marked, out_type=str, num_threads=1)
        return pieces

    def shrink(self, pieces: Iterable[str], size: int) -> list[list[str]]:
        """What each piece falls into in a smaller vocabulary, whose merges are our first ones.

        >>> Segmenter({"love": 9, "loved": 3}).shrink(["▁loved"], 11)
        [['▁love', 'd']]
        """
        ranks = {merge: n for n, merge in enumerate(self._merges[: max(size - self._letters, 0)])}
        return [[piece] if piece in ranks else _merged(piece, ranks) for piece in pieces]


def _marked(word: str) -> str:
    # A run of an unspaced script starts at punctuation, which says nothing of words' edges.
    return word if is_unspaced(word) else BOUNDARY + word


def _merged(text: str, ranks: Mapping[str, int]) -> list[str]:
    """BPE itself: join the neighbours whose merge was learnt first, until none can be joined."""
    parts, never = list(text), len(ranks)
    while len(parts) > 1:
        order = [ranks.get(left + right, never) for left, right in itertools.pairwise(parts)]
        if (first := min(order)) == never:
            break
        at = order.index(first)
        parts[at : at + 2] = [parts[at] + parts[at + 1]]
    return parts
