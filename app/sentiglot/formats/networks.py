"""The posts in the exports of Twitter, Mastodon, Bluesky and YouTube.

A post keeps its own keys. It also gets `text`, whole and without markup, and where the network
has them under other names, `lang` and `created_at`.
"""

import re
from collections.abc import Callable, Iterator
from html import unescape
from itertools import starmap
from typing import Any

Post = dict[str, Any]

# The keys under which a response or an archive holds its posts, or a wrapper its one post.
_CONTAINERS = (
    *("data", "tweet", "statuses"),  # Twitter's API v2, its archive, and search in v1.1
    *("feed", "posts", "records", "post", "commit"),  # Bluesky's API and Jetstream
    *("orderedItems", "items"),  # Mastodon's outbox, and YouTube
)
# An object that has none of these is taken as it is.
_TELLING_KEYS = {
    *_CONTAINERS,
    *("meta", "full_text", "extended_tweet", "note_tweet", "retweeted_status", "referenced_tweets"),
    *("record", "value", "spoiler_text", "object", "snippet"),
}
# The networks escape each "<" and ">" that is no tag. Python's parser of HTML is not used, since
# it takes quadratic time on tags that never close.
_TAG = re.compile(r"<[a-zA-Z/!][^<>]*+>")
_BREAK = re.compile(r"<(?:p|br|li|blockquote)\b[^<>]*+>", re.IGNORECASE)
# A tweet may reply to one, quote one and retweet one.
_MOST_REFERENCES = 3


def posts_in(record: Post, is_wanted: Callable[[str, Any], bool]) -> Iterator[Post]:
    """The posts in a JSON object, or the object itself if it has a wanted key and value.

    >>> list(posts_in({"tweet": {"full_text": "Hello"}}, lambda key, value: key == "text"))
    [{'full_text': 'Hello', 'text': 'Hello'}]
    """
    if _TELLING_KEYS.isdisjoint(record):
        yield record
        return
    key = next(filter(record.__contains__, _CONTAINERS), None)
    inner = record[key] if key and not any(starmap(is_wanted, record.items())) else None
    items = [inner] if isinstance(inner, dict) else inner
    if isinstance(items, list) and all(map(_is_post, items)):
        originals = {_text(one, "id"): one for one in _objects(record, "includes", "tweets")}
        # What stands beside a single post is about it, and what stands beside a list is not.
        beside = {k: record[k] for k in record if k != key} if isinstance(inner, dict) else {}
        for item in items:
            yield from posts_in(beside | _with_original(item, originals), is_wanted)
    elif _at(record, "meta", "result_count") != 0:
        for post in (record, *_objects(record, "replies", "comments")):
            yield _completed(post)


def _is_post(item: Any) -> bool:
    """A user's own JSON may have keys such as "data" and "items" too, with no posts in them."""
    signs = ("text", "full_text", "content", "snippet", "record", "uri", "post", "object", "rkey")
    return isinstance(item, dict) and any(map(item.__contains__, signs))


def _completed(post: Post) -> Post:
    if "snippet" in post and (found := _youtube(post)):
        return post | found
    if "spoiler_text" in post:
        return post | {"text": _plain(_text(post, "reblog", "content") or _text(post, "content"))}
    if post.get("type") in ("Create", "Announce") and "object" in post:
        return _activity(post)
    if found := _bluesky(post):
        return post | found
    return post | {"text": text} if (text := _whole_tweet(post)) else post


def _whole_tweet(tweet: Post) -> str:
    """`text` is cut short in a long tweet and in a retweet, and the whole stands elsewhere."""
    text = (
        _text(tweet, "extended_tweet", "full_text")
        or _text(tweet, "note_tweet", "text")
        or _text(tweet, "full_text")
        or _text(tweet, "text")
    )
    if text.startswith("RT @"):
        retweeted = [
            o for o in _objects(tweet, "referenced_tweets") if o.get("type") == "retweeted"
        ]
        for original in (*_objects(tweet, "retweeted_status"), *retweeted):
            if whole := _whole_tweet(original):
                return f"{text.partition(':')[0]}: {whole}"
    return text


def _with_original(tweet: Post, originals: dict[str, Post]) -> Post:
    """API v2 sends the tweets that a page refers to beside the page."""
    if not (originals and (references := _objects(tweet, "referenced_tweets"))):
        return tweet
    whole = [originals.get(_text(one, "id"), {}) | one for one in references[:_MOST_REFERENCES]]
    return tweet | {"referenced_tweets": whole + references[_MOST_REFERENCES:]}


def _activity(activity: Post) -> Post:
    """A boost in an outbox is only a link, and so an empty row."""
    if not isinstance(note := activity["object"], dict):
        return {}
    languages = note.get("contentMap")
    language = next(iter(languages), "") if isinstance(languages, dict) else ""
    text, time = _plain(_text(note, "content")), _text(note, "published")
    return note | {"text": text, "lang": language, "created_at": time}


def _bluesky(post: Post) -> Post | None:
    record = post.get("record") or post.get("value")
    if not ("uri" in post or "rkey" in post) or not isinstance(_at(record, "text"), str):
        return None
    # A post may name several languages, and is then left to detection.
    languages = _at(record, "langs")
    language = languages[0] if isinstance(languages, list) and len(languages) == 1 else ""
    text, time = _text(record, "text"), _text(record, "createdAt")
    return {"text": text, "lang": language, "created_at": time}


def _youtube(comment: Post) -> Post | None:
    snippet = _at(comment, "snippet", "topLevelComment", "snippet") or comment["snippet"]
    text = _text(snippet, "textOriginal") or _plain(_text(snippet, "textDisplay"))
    return {"text": text, "created_at": _text(snippet, "publishedAt")} if text else None


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any, *keys: str) -> str:
    return found if isinstance(found := _at(value, *keys), str) else ""


def _objects(value: Any, *keys: str) -> list[Post]:
    found = _at(value, *keys)
    return [one for one in (found if isinstance(found, list) else [found]) if isinstance(one, dict)]


def _plain(html: str) -> str:
    r"""The text of a post in HTML.

    >>> _plain("<p>It isn&#39;t <b>good</b></p><p>#<span>soup</span></p>")
    "It isn't good\n#soup"
    """
    return unescape(_TAG.sub("", _BREAK.sub("\n", html))).strip()
