"""The way of a text: it is cut into tokens, phrases are joined, and then the rules act."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.affixes import read_affix
from sentiglot.reading.contrast import concede, contrast
from sentiglot.reading.degree import may_be_wished, read_wish
from sentiglot.reading.document import WORD_ROLES, Document, Role
from sentiglot.reading.emphasis import emphasise, intensify
from sentiglot.reading.focus import focus
from sentiglot.reading.names import silence_names
from sentiglot.reading.negation import negate, negate_english
from sentiglot.reading.phrases import join_phrases
from sentiglot.reading.tokeniser import Tokeniser
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.text.speller import as_read


class Reader:
    """Makes documents of one language's texts. Threads may share it.

    With `own_words_only`, as for a look-up, it takes no English word and splits off no subword.
    """

    def __init__(self, vocabulary: Vocabulary, own_words_only: bool = False) -> None:
        self.vocabulary: Final = vocabulary
        self._tokeniser: Final = Tokeniser(vocabulary, own_words_only)
        self._borrows = not own_words_only

    def read(self, text: str) -> Document:
        text, rules = as_read(text), self.vocabulary.rules
        document = Document(text, self._tokeniser.tokens(text))
        join_phrases(document, self.vocabulary, self._borrows)
        if rules.capitals:
            silence_names(document, rules)
        self._apply_word_rules(document)
        self._apply_grammar(document)
        focus(document, rules)
        return document

    def _apply_word_rules(self, document: Document) -> None:
        """The rules that need only the word itself."""
        vocabulary = self.vocabulary
        for at in range(i64(len(document.tokens))):
            token = document.tokens[at]
            if token.is_ordinary or token.grammar is not None:
                continue
            if token.role in WORD_ROLES:
                read_affix(token, vocabulary, at)
            if token.emphasis is not None:
                emphasise(token, token.emphasis, vocabulary.rules)

    def _apply_grammar(self, document: Document) -> None:
        """Each grammar word acts on its neighbours, from left to right."""
        vocabulary, rules = self.vocabulary, self.vocabulary.rules
        for at in range(i64(len(document.tokens))):
            token = document.tokens[at]
            if token.is_ordinary:
                continue
            if token.role is Role.NEGATOR or token.role is Role.NEAR_NEGATOR:
                negate(document, vocabulary, at)
            elif token.role is Role.INTENSIFIER:
                intensify(document, rules, at)
            elif token.role is Role.CONCESSION:
                concede(document, rules, at)
            elif may_be_wished(token):
                read_wish(document, rules, at)
            elif self._borrows and vocabulary.is_english_negator(token):
                negate_english(document, vocabulary, at)
            if token.role is Role.CONTRAST or token.ends_in_contrast:
                contrast(document, rules, at)
