"""Each reader of pinned dictionaries and stories, on a few lines in its publisher's layout."""

import gzip
import hashlib
import io
import json
import struct
import tarfile
from dataclasses import replace

import pytest

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.corpora import manifest, parallel, storybooks
from sentiglot_pipeline.corpora.dictionaries import Dictionary, discover
from sentiglot_pipeline.corpora.model import Source


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def senses(form, path, language="aai"):
    return list(Dictionary(language, Source("list", "wordlist"), form, path, "").senses())


def meanings(form, path, language="aai"):
    return [(sense.headword, sense.definition) for sense in senses(form, path, language)]


@pytest.fixture
def pin(tmp_path, monkeypatch):
    """Writes a file, and pins it alongside those that were written before."""
    made = []
    models = {one.format: one for one in manifest.pins()}
    monkeypatch.setattr("sentiglot_pipeline.corpora.pinned.pins", lambda: made)

    def add(name, form, content, **fields):
        path = write(tmp_path / name, content)
        checksum = f"sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}"
        size = path.stat().st_size
        made.append(replace(models[form], path=name, size=size, checksum=checksum, **fields))
        return path

    return add


def test_a_stardict_archive_gives_senses_and_forms_and_is_no_parallel_text(tmp_path, pin):
    # 256 bytes in front put a zero byte into the numbers of the index.
    padding, article = (
        b" " * 256,
        "<i>adj</i><br><ol><li>(rare) odd</li><li>naïve</li></ol>".encode(),
    )
    index = (
        b"abri\0" + struct.pack(">II", 0, 256) + b"niais\0" + struct.pack(">II", 256, len(article))
    )
    members = {
        "fr.dict.dz": gzip.compress(padding + article),
        "fr.idx": index,
        "fr.syn": b"niaise\0" + struct.pack(">I", 1),
        "en-fr.tsv": b"good\tbon\n",
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(f"French/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    pin("French.tar.gz", "stardict", packed.getvalue(), language="fra")
    (found,) = discover(tmp_path)
    assert list(found.senses()) == [("niais", "", "naïve", "a", 1, ("niaise",))]
    assert parallel.discover(tmp_path) == []


def test_an_emoji_keyword_means_the_english_one_beside_the_same_emoji(tmp_path):
    def locale(name, keywords):
        table = {emoji: {"default": words.split()} for emoji, words in keywords.items()}
        content = json.dumps({"annotations": {"annotations": table}})
        return write(tmp_path / name / "annotations.json", content)

    german = {"😠": "Gesicht wütend mad", "😡": "Gesicht wütend mad", "💕": "zwei", "🙂": "Gesicht"}
    path = locale("de", german)
    with pytest.raises(SentiglotError, match="Run `fetch` again"):
        senses("cldr", path)
    locale("en", {"😠": "face angry mad", "😡": "face angry mad", "💕": "loving", "🙂": "face"})
    assert meanings("cldr", path) == [("Gesicht", "face"), ("wütend", "angry, mad")]


def test_a_word_list_loses_its_transcriptions_and_misleading_labels(tmp_path):
    words = {"good": "ma-pia", "rotten": "buRuʔ", "dirty": "ka&apos;a", "dull, blunt": "tumpul"}
    records = "".join(
        f"<record>\n\t<word>{label}</word>\n\t<item>{form}</item>\n</record>\n"
        for label, form in words.items()
    )
    found = meanings("abvd", write(tmp_path / "1.xml", records))
    assert found == [("mapia", "good"), ("ka'a", "dirty"), ("tumpul", "")]


def test_a_concept_of_new_guinea_is_named_by_its_address(tmp_path):
    content = json.dumps([{"entry": "namir", "word": "/api/v1/word/to-die/"}])
    assert meanings("new-guinea", write(tmp_path / "1.json", content)) == [("namir", "to die")]


def test_the_comparative_dictionary_gives_one_language_without_its_stress_marks(tmp_path):
    write(tmp_path / "cldf/languages.csv", "Name,ISO639P3code\nBikol,bcl\nIban,iba\n")
    line = (
        '<p class="formline"><span class="FormHw">{}</span><span class="FormLg">{}</span>'
        '<span class="FormGroup">(WMP)</span> <span class="FormGloss">{}</span> '
        '<span class="pLang">PMP</span>\r\n'
    )
    rows = [
        ("ma-gayón", "Bikol", "<i>lovely</i>"),
        ("daʔ", "Bikol", "bad"),
        ("badi", "Iban", "ill"),
    ]
    page = write(tmp_path / "raw/acd-w_m.htm", "".join(line.format(*row) for row in rows))
    assert meanings("acd", page, "bcl") == [("magayon", "lovely")]


def test_a_cldf_dictionary_gives_the_spelling_and_not_the_transcription(tmp_path):
    write(tmp_path / "entries.csv", "ID,Headword,Vernacular\n1,šuu,شو\n")
    path = write(tmp_path / "senses.csv", "Entry_ID,Description\n1,good\n1,well\n")
    found = [(one.headword, one.definition, one.rank) for one in senses("cldf-dictionary", path)]
    assert found == [("شو", "good", 1), ("شو", "well", 2)]


def test_stories_are_paired_by_page_and_closed_ones_stand_apart(tmp_path, pin):
    def story(title, *pages):
        return "\n\n##\n".join([f"# {title}", *pages, "* License: [CC-BY]\n* Text: A name"])

    pin("en/0001_goat.md", "story-english", story("Goat", "Goat ran\naway.", "", "The end."))
    pin("en/0002_cow.md", "story-english", story("Cow"))
    swahili = {"language": "swh", "licence": "CC BY"}
    pin("sw/0001_mbuzi.md", "story", story("Mbuzi", "Alitoroka.", "", "Mwisho."), **swahili)
    pin("sw/0002_ngombe.md", "story", story("Ng'ombe"), language="swh", licence="CC BY-NC")
    edited = pin("sw/0001_tena.md", "story", story("Mbuzi"), **swahili)
    edited.write_text(story("Mbuzo"))
    found = {one.source.open: list(one.pairs()) for one in storybooks.discover(tmp_path)}
    assert found == {
        True: [("Goat", "Mbuzi"), ("Goat ran away.", "Alitoroka."), ("The end.", "Mwisho.")],
        False: [("Cow", "Ng'ombe")],
    }


def test_each_pinned_story_is_fetched_with_its_english_version():
    for only_open in (False, True):
        pins = manifest.select({"bundle"}, {"lgg"}, only_open)
        numbers = {
            form: {pin.path.split("/")[1][:4] for pin in pins if pin.format == form}
            for form in ("story", "story-english")
        }
        assert set() < numbers["story"] <= numbers["story-english"]
