"""HTML tags and entities, as feeds, scrapers and Mastodon deliver them.

An HTML parser would also take "<angry>" and "a <b and c> d" for tags, and would not say where
each character came from. So a tag is here only what names an element or has an attribute's value.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5

_BLOCKS = frozenset(
    """address article aside blockquote body br caption center dd details div dl dt figcaption
    figure footer form h1 h2 h3 h4 h5 h6 head header hr html li main nav ol option p pre section
    summary table tbody td tfoot th thead title tr ul""".split()  # noqa: SIM905
)
_INLINE = frozenset(
    """a abbr b bdi bdo big cite code del dfn em font i ins kbd label mark q s samp small span
    strike strong sub sup time tt u var wbr""".split()  # noqa: SIM905
)
# No part reads past the next place where it could start, so time is linear.
_MARKUP = re.compile(
    r"""&(?P<entity>\#[0-9]{1,7};|\#x[0-9a-f]{1,6};|[a-z][a-z0-9]{1,31};)
    | <!--(?:(?!<!--).)*?--> | <!doctype\s[^<>]*+>
    | <(?P<code>script|style)\b(?:(?!<(?:script|style)\b).)*?</(?P=code)>
    | </?(?P<name>[a-z][a-z0-9:-]*+)
      (?P<attributes>(?:\s++[a-z][\w:.-]*+(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>"']++))?)*+)
      \s*+/?>""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.ASCII,
)
# Each program that passes a text on may escape it again: "&amp;#39;", "&lt;br&gt;".
_MOST_ESCAPES = 3


def without_markup(text: str) -> str:
    r"""The text as a browser shows it. A block, such as a paragraph, ends a line.

    >>> without_markup("<p>It isn&amp;#39;t <b>bad</b></p>I <3 <sarcasm>")
    "\nIt isn't bad\nI <3 <sarcasm>"
    """
    for _ in range(_MOST_ESCAPES):
        if (plain := _MARKUP.sub(_shown, text)) == text:
            break
        text = plain
        if ";" not in text and ">" not in text:
            break
    return text


def spans_without_markup(text: str) -> list[tuple[int, int]]:
    """For each character of `without_markup(text)`, its start and end in the text.

    >>> spans_without_markup("<i>a&amp;")
    [(3, 4), (4, 9)]
    """
    spans = [(at, at + 1) for at in range(len(text))]
    for _ in range(_MOST_ESCAPES):
        spans, text = list(_spans_shown(text, spans)), _MARKUP.sub(_shown, text)
    return spans


def _spans_shown(text: str, spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    at = 0
    for markup in _MARKUP.finditer(text):
        if (shown := _shown(markup)) != markup[0]:
            start, end = markup.span()
            yield from spans[at:start]
            yield from [(spans[start][0], spans[end - 1][1])] * len(shown)
            at = end
    yield from spans[at:]


def _shown(markup: re.Match[str]) -> str:
    if entity := markup["entity"]:
        return html.unescape(markup[0]) if entity[0] == "#" or entity in html5 else markup[0]
    if not markup["name"]:
        return ""
    name, attributes = markup["name"].lower(), markup["attributes"]
    if attributes and "=" not in attributes:
        return markup[0]
    if name in _BLOCKS:
        return "\n"
    if name in _INLINE:
        return ""
    # Such as a picture, which parts the words beside it.
    return " " if attributes or markup[0][1] == "/" else markup[0]
