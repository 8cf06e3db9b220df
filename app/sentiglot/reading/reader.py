"""The way of a text: it is cut into tokens, phrases are joined, and then the rules act."""

from sentiglot.reading.document import Document
from sentiglot.reading.emphasis import emphasise, intensify
from sentiglot.reading.negation import negate
from sentiglot.reading.phrases import join_phrases
from sentiglot.reading.tokeniser import Tokeniser
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.text.speller import as_read


class Reader:
    """Makes documents of one language's texts. Threads may share it.

    With `own_words_only`, as for a look-up, it takes no English word and splits off no subword.
    """

    def __init__(self, vocabulary: Vocabulary, own_words_only: bool = False) -> None:
        self.vocabulary = vocabulary
        self._tokeniser = Tokeniser(vocabulary, own_words_only)
        self._borrows = not own_words_only

    def read(self, text: str) -> Document:
        text, rules = as_read(text), self.vocabulary.rules
        document = Document(text, self._tokeniser.tokens(text))
        join_phrases(document, self.vocabulary, self._borrows)
        emphasise(document, rules)
        negate(document, rules)
        intensify(document, rules)
        return document
