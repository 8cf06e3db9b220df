import io
import zipfile
from urllib.parse import unquote

from sentiglot.formats.dumps import DUMPS
from sentiglot.lexicons import Lexicon
from sentiglot.store import corrections

GERMAN = "/v1/languages/de/download"


def terms(response):
    return [line.split("\t")[0] for line in response.text.splitlines()[1:]]


def test_every_format_is_served_with_its_notice_in_the_headers(client):
    for format_, dump in DUMPS.items():
        response = client.get(GERMAN, params={"format": format_})
        assert response.headers["content-type"] == dump.media_type
        assert response.headers["sentiglot-licence"] == "CC BY-SA 4.0"
        assert response.headers["sentiglot-credit"] == "The Sentiglot authors; sample (CC BY 4.0)"
        assert b"schlecht" in response.content or format_ == "xlsx"
        assert (b"Sentiglot" in response.content) == (format_ == "parquet")
    assert client.get("/v1/languages/sw/download").headers["sentiglot-licence"] == "CC BY-NC-SA 4.0"
    assert terms(client.get("/v1/languages/und/download")) == ["awful", "😀"]


def test_filters_keep_what_is_strong_and_sure_enough(client):
    assert terms(client.get(f"{GERMAN}?min_strength=0.6")) == ["freude", "gut", "schlecht"]
    assert terms(client.get(f"{GERMAN}?min_strength=0.7")) == ["freude"]
    assert terms(client.get(f"{GERMAN}?lexicon=zs&min_confidence=0.6")) == []
    for bad in ("min_strength=2", "min_confidence=nan", "min_strength=much"):
        assert client.get(f"{GERMAN}?{bad}").status_code == 422


def test_a_file_is_compressed_only_on_request(client):
    packed, plain = (
        client.get(GERMAN, headers={"Accept-Encoding": e}) for e in ("gzip", "gzip;q=0")
    )
    assert (packed.headers["content-encoding"], packed.text) == ("gzip", plain.text)
    assert "content-encoding" not in plain.headers


def test_the_archive_has_every_language_and_their_licences(client):
    archive = zipfile.ZipFile(io.BytesIO(client.get("/v1/download?format=csv").content))
    files = [f"{code}-combined.csv" for code in ("deu", "jpn", "swh", "und")]
    assert archive.namelist() == ["README.md", *files]
    assert archive.read(files[0]) == client.get(f"{GERMAN}?format=csv").content
    readme = archive.read("README.md").decode()
    assert client.get("/health").json()["release"] in readme
    assert "swh-combined.csv (Swahili)\n\nLicence: CC BY-NC-SA 4.0\n\n- The Sentiglot" in readme


def test_an_etag_holds_until_the_content_changes(serve, new_database):
    client = serve(new_database())
    service = client.app_state["service"]
    held = {"If-None-Match": f'"other", {client.get(GERMAN).headers["etag"]}'}
    assert client.get(GERMAN, headers=held).status_code == 304
    for other in (f"{GERMAN}?format=csv", f"{GERMAN}?min_strength=0.7", "/v1/download"):
        assert client.get(other, headers=held).status_code == 200
    corrections.write(
        service.current.source.database, "deu", {"geil": 0.6, "gut": -1.0, "übel": -0.5}
    )
    service.refresh()
    response = client.get(GERMAN, headers=held)
    assert terms(response) == ["freude", "geil", "gut", "schlecht", "übel"]
    assert "gut\t-1.0\tword\t1.0\t0\t1\t\tcorrection\n" in response.text
    assert client.get("/v1/lookup?language=de&word=gut").json()["results"][0]["score"] == -1
    assert client.get("/v1/languages/de").json()["corrections"] == 3


def test_sizes_count_the_terms_that_corrections_add(serve, new_database):
    client = serve(new_database())
    service = client.app_state["service"]
    database = service.current.source.database
    corrections.write(database, "deu", {"geil": 0.6, "gut": -1.0, "🦄": 0.1})
    corrections.write(database, "und", {"🦄": 0.4, "nzuri": 0.2, "awful": -1.0})
    service.refresh()
    for language in client.get("/v1/languages").json()["languages"]:
        path = f"/v1/languages/{language['code']}"
        for name, size in language["lexicons"].items():
            assert size == client.get(path).json()["lexicons"][name]["size"]
            assert size == client.get(f"{path}/entries?lexicon={name}").json()["total"]
            assert size == len(terms(client.get(f"{path}/download?lexicon={name}")))


def test_the_open_filter_leaves_out_what_forbids_commercial_use(client):
    listed = client.get("/v1/languages?open=true").json()["languages"]
    assert [language["code"] for language in listed] == ["deu", "jpn"]
    archive = zipfile.ZipFile(io.BytesIO(client.get("/v1/download?open=true").content))
    assert [name[:3] for name in archive.namelist()[1:]] == ["deu", "jpn", "und"]
    assert client.get("/v1/languages/sw/download?open=true").status_code == 404


def test_an_imported_language_has_a_card_and_any_credit_fits_a_header(serve, new_database):
    client = serve(new_database())
    service = client.app_state["service"]
    sources = [{"name": f"Ọ̀rọ̀ {at}\r\nX: 1", "licence": "©\n"} for at in range(500)]
    service.current.source.publish(
        [Lexicon("yor", "mine", [], {}, {"sources": sources, "imported": True})], {}
    )
    service.refresh()
    assert list(client.get("/v1/languages/yo").json()["lexicons"]) == ["mine"]
    credit = client.get("/v1/languages/yo/download?lexicon=mine").headers["sentiglot-credit"]
    assert unquote(credit).startswith("mine (© )")
    assert credit.endswith("more at /v1/languages/yor")
    assert len(credit) < 2100
