"""The one tokeniser: words, emoji, emoticons, hashtags and punctuation, with their spans."""

import html
import re
from collections.abc import Iterator
from functools import cache

import regex

from app.lexicon import Kind
from app.text.normalise import normaliser
from app.text.spelling import DEFAULT, SPELLINGS

# Scripts written without spaces. A run of them is one token, which a lexicon or BPE then splits.
_UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ーｰ]&&\p{L}]"
# Unicode's limit for text that is safe to stream. Normalising a longer pile takes quadratic time.
_MARKS = r"[\p{M}\u0640\u00ad\u200c\u200d\u2060ﾞﾟ]{0,30}+"
_LETTER = rf"[[\p{{L}}\p{{Nd}}]--{_UNSPACED}--[\p{{Extended_Pictographic}}\u0640ʼʻꞌꞋﾞﾟ]]"
_LETTERS = rf"(?:{_LETTER}++{_MARKS})++"
_APOSTROPHE = r"['’‘ʼʻ`´ꞌꞋ]"
_WORD = rf"{_LETTERS}(?:{_APOSTROPHE}{_MARKS}{_LETTERS})*+"
_RUN = rf"(?:{_UNSPACED}++{_MARKS})++"
_EDGE = rf"(?!{_LETTER}|\p{{M}})"

# Every repeat is bounded or possessive, so that no text makes matching quadratic.
_LINK = (
    r"(?i:https?:|www\.|pic\.twitter\.com/)[!-~]*+"
    r"|[A-Za-z0-9][A-Za-z0-9._+-]{0,63}+@[A-Za-z0-9-]++\.[A-Za-z0-9.-]++"
    r"|(?:[a-z0-9-]{1,63}+\.){1,3}(?:(?:com|org|net)\b|[a-z]{2,6}+(?=/))(?:/[!-~]*+)?"
    rf"|[@＠](?:{_LETTERS}|_)++"
)
_EMOTICON = (
    r"(?:<|&lt;)/?3++(?!\d)"
    rf"|(?:>?[:;]|=)['’]?[-^]?(?:\)++|\(++{_EDGE}|(?:[\]\[*|@$]++|[/\\]++(?!\.)|(?<!\d.)3){_EDGE})"
    rf"|[:;=]['’]?-?(?:[Dd]++|[Pp]++|[Oo]++|[SsCcСс]){_EDGE}"
    rf"|[xX]D++{_EDGE}|xd++{_EDGE}|\(-?[:;](?![-\w)(])"
    r"|\^[_.-]{0,9}+\^|-[_.]{1,9}+-|\*[_.-]{1,9}+\*|\._{1,9}+\.|;[_-]{1,9}+;|>[_.]<|\\[oO]/"
    rf"|(?:T[_.]{{1,9}}+T|[oO][_.][oO]){_EDGE}"
    r"|\){2,}+|\({2,}+"
)
_PICTURE = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0e\ufe0f\U000e0020-\U000e007f]{0,8}+"
_EMOJI = (
    rf"{_PICTURE}(?:\u200d{_PICTURE}){{0,8}}+|\p{{Regional_Indicator}}{{2}}|[#*0-9]\ufe0f?\u20e3"
)
_PUNCTUATION = r"[\p{Terminal_Punctuation}…–—¡¿()\[\]|\n\r\u2028\u2029]"
# A run of punctuation ends where a face may begin.
_STOP = rf"{_PUNCTUATION}[{_PUNCTUATION}--[:;()]]*+"

_IS_UNSPACED = regex.compile(_UNSPACED, regex.V1)
_UNUSUAL = re.compile("[ʼʻ\u0640\u0e00-\u109f\u1780-\u17ff\u2000-\uabff\ud7a4-\U0010ffff]").search
_WHOLE_LINK = re.compile(r"https?:[!-~]*|@[A-Za-z0-9_]+").fullmatch
_PRESENTATION = regex.compile(r"[\p{Emoji_Modifier}\ufe0e\ufe0f]|\u200d[♀♂]")
_REPEAT = re.compile(r"(.)\1+")
_NOSE = re.compile(r"(?<=[:;=])[-^]|(?<=\()-")


@cache
def _patterns(elides: bool) -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    word = rf"(?i:qu|dell|nell|all|[cdjlmnst]){_APOSTROPHE}|{_WORD}" if elides else _WORD
    token = (
        rf"(?P<link>{_LINK})|(?P<emoticon>{_EMOTICON})|(?P<emoji>{_EMOJI})"
        rf"|(?P<word>{word})|(?P<run>{_RUN})|(?P<hashtag>[#＃](?:{_WORD}|_)++)"
        rf"|(?P<entity>&(?:[a-z]{{2,6}}|#\d{{2,6}});)|(?P<stop>{_STOP})"
    )
    return regex.compile(token, regex.V1), regex.compile(f"{word}|{_RUN}", regex.V1)


def scan(text: str, language: str) -> Iterator[regex.Match[str]]:
    """The tokens of a text as it was sent. Each match's `lastgroup` is its kind.

    >>> [(m.lastgroup, m[0]) for m in scan("@ann Isn’t 好? :-)", "eng")]
    [('link', '@ann'), ('word', 'Isn’t'), ('run', '好'), ('stop', '?'), ('emoticon', ':-)')]
    """
    return _patterns(SPELLINGS.get(language, DEFAULT).elides)[0].finditer(text, concurrent=False)


def words(text: str, language: str) -> list[str]:
    """The normalised words of running text, such as a verse.

    >>> words("L’amour ne périt jamais.", "fra")
    ["l'", 'amour', 'ne', 'périt', 'jamais']
    """
    pattern = _patterns(SPELLINGS.get(language, DEFAULT).elides)[1]
    return pattern.findall(normaliser(language)(text))


def is_unspaced(term: str) -> bool:
    """Whether a term is in a script that is written without spaces."""
    return _IS_UNSPACED.match(term) is not None


def is_plain_word(chunk: str) -> bool:
    """A quick test for most of the strings that `scan` would return whole, as a word."""
    # Of the emoticons, only "xD" is all letters.
    return chunk.isalpha() and chunk[0] not in "xX" and (chunk.isascii() or not _UNUSUAL(chunk))


def is_link(chunk: str) -> bool:
    """A quick test for most of the strings that `scan` would return whole, as a link or handle."""
    return _WHOLE_LINK(chunk) is not None


def plain_parts(chunk: str) -> tuple[str, str] | None:
    """A quick way to a word and the punctuation after it, which `scan` would read apart."""
    word = chunk.rstrip(".,!?…")
    return (word, chunk[len(word) :]) if is_plain_word(word) and word.lower() != "www" else None


def kind_of(term: str) -> Kind:
    """Whether a stored term is a word, a phrase or an emoji, which includes emoticons."""
    if " " in term:
        return "phrase"
    first = next(scan(term, "und"), None)
    return "emoji" if first and first.lastgroup in ("emoji", "emoticon") else "word"


def emoji_term(emoji: str) -> str:
    """An emoji without its skin tone, gender and variation selector.

    >>> emoji_term("👍🏽")
    '👍'
    """
    return _PRESENTATION.sub("", emoji)


def emoticon_term(emoticon: str) -> str:
    """An emoticon without its nose, capitals and repeats.

    >>> [emoticon_term(face) for face in (":-)))", ":D", "&lt;33", "))))", "^__^")]
    [':)', ':d', '<3', '))', '^_^']
    """
    short = _REPEAT.sub(r"\1", _NOSE.sub("", html.unescape(emoticon).lower().replace("’", "'")))
    return short * 2 if len(short) == 1 else short


def term_of(text: str, language: str) -> str:
    """The form in which a word, phrase, emoji or emoticon is stored. It is empty if there is none.

    >>> [term_of(text, "eng") for text in ("Fed  up!", "well-known", "❤️", ":-(", "...")]
    ['fed up', 'well known', '❤', ':(', '']
    """
    parts = []
    for token in scan(text, language):
        if token.lastgroup == "emoji":
            parts.append(emoji_term(token[0]))
        elif token.lastgroup == "emoticon":
            parts.append(emoticon_term(token[0]))
        elif token.lastgroup in ("word", "run", "hashtag"):
            parts += words(token[0], language)
    return " ".join(parts)
