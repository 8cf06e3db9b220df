import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from sentiglot.api.schemas import EntryPage, OwnNames
from sentiglot.lexicons import Entry, Lexicon
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.store import browsing

TURKISH = Vocabulary.of(
    Lexicon(
        "tur",
        "combined",
        [
            Entry("ışık", 0.3, glosses=("light",)),
            Entry("güzel", 0.8, glosses=("beautiful", "Nice")),
            Entry("güzel değil", -0.5, "phrase", glosses=("not nice",)),
            Entry("zevk", 0.6, glosses=("delight",)),
            Entry(":(", -0.6, "emoji"),
        ],
    )
)


def terms(client, query):
    answer = client.get(f"/v1/languages/de/entries?{query}").json()
    return [entry["term"] for entry in answer["entries"]]


def test_a_page_counts_all_that_was_found(client):
    body = client.get("/v1/languages/de-AT/entries?limit=1").content
    page = TypeAdapter(EntryPage).validate_json(body, extra="forbid")
    assert (page["language"], page["total"], len(page["entries"])) == ("deu", 3, 1)
    assert np.flatnonzero(page["histogram"]).tolist() == [4, 16, 17]


def test_entries_are_ordered_and_searched(client):
    assert terms(client, "") == ["freude", "gut", "schlecht"]
    assert terms(client, "order=negative&offset=1") == ["gut", "freude"]
    assert terms(client, "prefix=SCH") == ["schlecht"]
    assert terms(client, "lexicon=zs&gloss=joy") == ["freud"]
    assert terms(client, f"offset={10**30}") == terms(client, "prefix=%00") == []


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"prefix": "IŞ"}, ["ışık"]),
        ({"prefix": " guzel  d"}, ["güzel değil"]),
        ({"prefix": ":"}, [":("]),
        ({"prefix": "%"}, []),
        ({"prefix": "'"}, []),
        ({"gloss": "light"}, ["ışık"]),
        ({"gloss": "nic"}, ["güzel", "güzel değil"]),
        ({"gloss": ".*"}, []),
        ({"prefix": "g", "gloss": "beaut"}, ["güzel"]),
    ],
)
def test_a_search_is_for_starts_as_people_type_them(query, found):
    assert [entry.term for entry in browsing.search(TURKISH, **query).page("term", 0, 9)] == found


def test_a_corrected_term_has_its_new_score_and_keeps_its_glosses():
    found = browsing.search(TURKISH.with_overrides({"zevk": -0.9}, {}), gloss="delight")
    (entry,) = found.page("term", 0, 9)
    assert (entry.score, entry.sources) == (-0.9, ("correction",))


@settings(max_examples=30)
@given(
    st.lists(st.integers(-10, 10), max_size=30),
    st.sampled_from(["strength", "positive", "negative", "term"]),
    st.integers(1, 7),
)
def test_pages_and_bins_hold_each_entry_once(tenths, order, size):
    entries = [Entry("t" + "ab" * at, tenth / 10) for at, tenth in enumerate(tenths)]
    vocabulary = Vocabulary.of(Lexicon("eng", "combined", entries))
    found = browsing.search(
        vocabulary.with_overrides(dict(entry[:2] for entry in entries[::4]), {})
    )
    paged = [entry for at in range(0, len(entries), size) for entry in found.page(order, at, size)]
    assert paged == found.page(order, 0, 99)
    assert sorted(entry[:2] for entry in paged) == sorted(entry[:2] for entry in entries)
    bins = [min(tenth + 10, 19) for tenth in tenths]
    assert found.histogram() == [bins.count(at) for at in range(20)]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("limit=501", "less than or equal to 500"),
        ("offset=-1", "offset"),
        ("order=best", "'strength'"),
        ("lexicon=da", "combined, zs"),
        ("release=0", "no release"),
    ],
)
def test_a_bad_request_for_entries_names_the_fault(client, query, words):
    assert words in client.get(f"/v1/languages/de/entries?{query}").json()["detail"]


def test_languages_have_their_own_names(client):
    body = client.get("/v1/language-names").content
    names = TypeAdapter(OwnNames).validate_json(body, extra="forbid")["languages"]
    assert [(one["tags"][0], one["own_name"]) for one in names] == [
        ("de", "Deutsch"),
        ("ja", "日本語"),
        ("sw", "Kiswahili"),
    ]


def test_the_page_and_its_parts_carry_the_policy(client):
    for path, kind in [("/", "text/html"), ("/web/main.js", "text/javascript")]:
        headers = client.get(path).headers
        assert headers["content-type"].startswith(kind)
        assert headers["content-security-policy"].startswith("default-src 'none';")
        assert client.get(path, headers={"If-None-Match": headers["etag"]}).status_code == 304
    assert client.get("/web/absent.js").json()["code"] == "no-such-route"
