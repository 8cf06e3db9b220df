"""How much each language is written, which decides where a short text fits several."""

import math

import langcodes

from sentiglot.text.languages import DEFAULT_MEMBERS
from sentiglot_pipeline.corpora.frequent import WORDFREQ_CODES

# CLDR has no figure for most small languages.
_FEWEST_WRITERS = 20_000
# wordfreq lists the languages with plenty of text online. Their writers post this much more.
_ONLINE = 20


def log_prior(language: str) -> float:
    """The log of the number of people who write a language, by CLDR, raised if they do so online.

    >>> log_prior("eng") > log_prior("deu") > log_prior("swh") > log_prior("ltz")
    True
    """
    # CLDR counts the writers of Mandarin under Chinese, and those of Tagalog under Filipino.
    codes = [language, *(macro for macro, member in DEFAULT_MEMBERS.items() if member == language)]
    writers = max(langcodes.Language.get(code).writing_population() for code in codes)
    return math.log(max(writers, _FEWEST_WRITERS) * (_ONLINE if language in WORDFREQ_CODES else 1))
