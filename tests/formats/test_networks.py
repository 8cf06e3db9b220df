"""Exports of the networks, and nested JSON, in the shapes that their documentation gives."""

import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sentiglot.errors import SentiglotError
from sentiglot.formats import packed
from sentiglot.formats.table import TEXT_NAMES, TableFile, open_table
from tests.formats.fuzzing import fuzz

GOOD, BAD = "What a lovely morning", "The bus wasn't good"
TWEETS = [{"id": "1", "text": GOOD, "lang": "en"}, {"id": "2", "text": BAD, "lang": "en"}]
HTML = [f"<p>{GOOD}</p>", "<p>The bus wasn&#39;t <b>good</b></p>"]
SKEETS = [{"uri": "at://a", "record": {"text": t, "langs": ["en"]}} for t in (GOOD, BAD)]


def lines(*objects):
    return "".join(json.dumps(one) + "\n" for one in objects)


def pretty(document):
    return json.dumps(document, indent=1)


def note(html):
    return {"type": "Create", "object": {"content": html, "contentMap": {"en": html}}}


EXPORTS = {
    "tweets.js": "window.YTD.tweets.part0 = "
    + pretty([{"tweet": {"full_text": text, "lang": "en"}} for text in (GOOD, BAD)]),
    "v1.jsonl": lines(
        {"text": "What a…", "truncated": True, "extended_tweet": {"full_text": GOOD}},
        {"full_text": BAD},
    ),
    "v1-search.json": pretty({"statuses": TWEETS, "search_metadata": {"count": 2}}),
    "v2.json": pretty({"data": TWEETS, "meta": {"result_count": 2}}),
    "v2-stream.jsonl": lines(*({"data": tweet, "matching_rules": []} for tweet in TWEETS)),
    "twarc.jsonl": lines(
        {"data": [{"text": "What a…", "note_tweet": {"text": GOOD}}]},
        {"meta": {"result_count": 0}},
        {"data": TWEETS[1:], "includes": {"tweets": TWEETS}},
    ),
    "mastodon.json": json.dumps(
        [
            {"content": HTML[0], "spoiler_text": "", "text": None},
            {"content": "", "spoiler_text": "", "reblog": {"content": HTML[1]}},
        ]
    ),
    "outbox.json": json.dumps(
        {"orderedItems": [note(HTML[0]), {"type": "Announce", "object": "a:b"}, note(HTML[1])]}
    ),
    "bluesky.jsonl": lines(*SKEETS),
    "bluesky-feed.json": pretty({"feed": [{"post": post} for post in SKEETS], "cursor": "x"}),
    "youtube.json": pretty(
        {
            "items": [
                {
                    "snippet": {"topLevelComment": {"snippet": {"textOriginal": GOOD}}},
                    "replies": {"comments": [{"snippet": {"textDisplay": HTML[1]}}]},
                }
            ]
        }
    ),
    "from-jq.json": "\n".join(map(pretty, TWEETS)),
}


@pytest.fixture
def read(tmp_path):
    def read(name, content, *columns):
        (path := tmp_path / name).write_bytes(content.encode() if type(content) is str else content)
        with open_table(TableFile(path), TEXT_NAMES, chosen=columns) as table:
            places = [table.column(column, TEXT_NAMES) for column in columns or [None]]
            return [cells[at] for _, cells in table for at in places]

    return read


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_each_post_whole_and_without_markup(read, name):
    assert read(name, EXPORTS[name]) == read("unnamed", EXPORTS[name]) == [GOOD, BAD]


@pytest.mark.parametrize("name", ["tweets.js", "v2.json", "outbox.json", "bluesky-feed.json"])
def test_the_language_of_a_post_is_a_column(read, name):
    assert read(name, EXPORTS[name], "lang") == ["en", "en"]


def test_a_retweet_has_the_whole_of_its_original(read):
    clipped = {"text": "RT @ann: The bus…"}
    v2 = clipped | {"referenced_tweets": [{"type": "retweeted", "id": "2"}]}
    content = lines(
        clipped | {"retweeted_status": {"full_text": BAD}},
        {"data": [v2], "includes": {"tweets": TWEETS}},
    )
    assert read("a.jsonl", content) == [f"RT @ann: {BAD}"] * 2


def test_a_path_reaches_into_objects_and_lists(read):
    assert read("a.json", EXPORTS["v2.json"], "data.text") == [GOOD, BAD]
    assert read("a.jsonl", EXPORTS["v2-stream.jsonl"], "data.text", "data.id")[:2] == [GOOD, "1"]
    assert read("a.jsonl", EXPORTS["bluesky.jsonl"], "record.langs.0") == ["en", "en"]
    shop = {"name": "Inn", "page": {"reviews": [{"says": {"en": GOOD}}, {"says": {"en": BAD}}]}}
    assert read("a.json", pretty(shop), "name", "page.reviews.says.en") == ["Inn", GOOD, "Inn", BAD]
    assert read("a.jsonl", lines({"a.b": GOOD}), "a.b") == [GOOD]


def test_items_of_two_lists_are_not_paired_each_with_each(read):
    page = {"posts": [{"says": GOOD}, {"says": BAD}], "users": [{"name": "Ann"}, {"name": "Bo"}]}
    with pytest.raises(SentiglotError, match="two lists, 'posts' and 'users'"):
        read("a.json", lines(page), "posts.says", "users.name")
    assert read("a.json", lines(page), "posts.says", "users.1.name") == [GOOD, "Bo", BAD, "Bo"]


def test_what_each_row_repeats_cannot_fill_the_disk(read, monkeypatch):
    monkeypatch.setattr(packed, "LARGEST", 1000)
    long, quoting = "x" * 10_000, {"text": "a", "referenced_tweets": [{"id": "1"}]}
    originals = {"includes": {"tweets": [{"id": "1", "text": long}]}}
    for page, path in [
        ({"long": long, "rows": [{"says": "a"}] * 100}, "rows.says"),
        ({"data": [quoting] * 100} | originals, "text"),
    ]:
        with pytest.raises(SentiglotError, match="it unpacks to over"):
            read("a.json", lines(page), path)
    many = {"data": [quoting | {"referenced_tweets": [{"id": "1"}] * 100}]} | originals
    assert len(read("a.json", lines(many), "referenced_tweets")[0]) < 4 * len(long)


@pytest.mark.parametrize("piece", ["<a ", "<![", "<!--", "&#99999999999;"])
def test_broken_markup_is_kept_as_text_without_delay(read, piece):
    content = piece * (300_000 // len(piece)) + GOOD
    assert read("a.jsonl", lines({"spoiler_text": "", "content": content}))[0].endswith(GOOD)


def test_a_path_reaches_into_parquet(read):
    pq.write_table(pa.Table.from_pylist([{"data": tweet} for tweet in TWEETS]), out := io.BytesIO())
    assert read("a.parquet", out.getvalue(), "data.text") == [GOOD, BAD]


def test_a_users_own_keys_are_not_taken_for_a_networks(read):
    order = {"comment": GOOD, "items": [{"price": 3}, {"price": 4}], "data": []}
    assert read("a.jsonl", lines(order, {"comment": BAD, "items": []})) == [GOOD, BAD]
    assert read("a.jsonl", lines({"review": GOOD, "data": {"content": "x"}}), "review") == [GOOD]


@pytest.mark.parametrize("name", ["tweets.js", "twarc.jsonl", "outbox.json", "youtube.json"])
def test_a_damaged_export_is_read_or_named(tmp_path, name):
    def read(folder):
        with open_table(TableFile(folder / name), TEXT_NAMES, chosen=["a.b"]) as table:
            assert all(type(cell) is str for _, cells in table for cell in cells)

    fuzz(tmp_path, {name: EXPORTS[name]}, read)
