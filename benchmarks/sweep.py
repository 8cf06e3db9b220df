"""Times every route and command on SQLite and PostgreSQL, at a usual size and at ten times that.

    python benchmarks/sweep.py DATA POSTGRESQL_ADDRESS

DATA has texts/mozetic and bibles. The sweep makes a SQLite file and a PostgreSQL schema of its own,
and drops both. It prints milliseconds: the best of three for a route, and one run for a command.
"""

import argparse
import lzma
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path

import psycopg
from servers import get, post, read_tweets, running, score

from sentiglot.formats.dumps import DUMPS
from sentiglot.store import corrections, open_store

Timing = tuple[str, list[float]]
SIZES = (1, 10)
# The sweep imports lexicons of 5,000 and 50,000 entries under these codes.
CODES = {1: "got", 10: "non"}


def routes(tweets: list[str], words: list[str]) -> Iterator[Timing]:
    scoring = partial(score, language="eng")
    jobs = {
        "Score one tweet": [scoring(tweets[:n]) for n in SIZES],
        **{
            f"Score 1,000 tweets, `{method}`": [
                scoring(tweets[: 1000 * n], method=method) for n in SIZES
            ]
            for method in ("auto", "weighted", "count", "ml", "rule", "maxent", "fusion")
        },
        "… explained": [scoring(tweets[: 1000 * n], explain=True) for n in SIZES],
        "… with the language detected": [score(tweets[: 1000 * n]) for n in SIZES],
        "… by sentence": [scoring(tweets[: 1000 * n], sentences=True) for n in SIZES],
        "… toward a target": [scoring(tweets[: 1000 * n], targets=["you"]) for n in SIZES],
        "Summarise 1,000 tweets": [
            post("/v1/summarise", language="en", texts=tweets[: 1000 * n]) for n in SIZES
        ],
        "Detect 1,000 tweets": [post("/v1/detect", texts=tweets[: 1000 * n]) for n in SIZES],
        "One tweet with 100 overrides": [
            scoring(tweets[:1], overrides=dict.fromkeys(words[: 100 * n], 0.5)) for n in SIZES
        ],
        "Look one word up": [get("/v1/lookup", language="en", word=words[:n]) for n in SIZES],
        "Look 1,000 words up": [
            post("/v1/lookup", language="en", words=words[: 1000 * n]) for n in SIZES
        ],
        "Browse 5,000 entries": [
            get(f"/v1/languages/{CODES[n]}/entries", lexicon="mine") for n in SIZES
        ],
        **{
            f"Download 5,000 entries, {name}": [
                get(f"/v1/languages/{CODES[n]}/download", lexicon="mine", format=name)
                for n in SIZES
            ]
            for name in DUMPS
        },
        **{
            f"`{path}`": [get(path)]
            for path in (
                *("/v1/languages", "/v1/languages/en", "/v1/language-names"),
                *("/health", "/ready", "/metrics", "/", "/openapi.json"),
            )
        },
    }
    with running("sentiglot.cli", "serve") as server:
        send = partial(server.time, "sweep", at_once=1)
        send([score(["😀"])])
        first = (get("/v1/lookup", language=CODES[n], lexicon="mine", word="a") for n in SIZES)
        yield "First request, 5,000 entries", [send([request]) for request in first]
        for title, requests in jobs.items():
            yield title, [min(send([request]) for _ in range(3)) for request in requests]
        yield "`/v1/download`", [send([get("/v1/download")])]


def timed(line: str) -> float:
    program, *arguments = line.split()
    module = {"sentiglot": "sentiglot.cli", "sentiglot-pipeline": "sentiglot_pipeline.cli"}[program]
    start = time.perf_counter()
    ran = subprocess.run([sys.executable, "-m", module, *arguments], capture_output=True)
    assert not ran.returncode, ran.stderr.decode()
    return time.perf_counter() - start


def write_files(data: Path, tweets: list[str], words: list[str]) -> None:
    def verses(name: str) -> dict[str, str]:
        lines = lzma.decompress((data / "bibles" / name).read_bytes()).decode().split("\n")
        return dict(line.split("\t", 1) for line in lines if line[:1].isdigit())

    english, swahili = verses("eng-x-bible-engwebp.txt.xz"), verses("swh-x-bible-swhulb.txt.xz")
    pairs = [f"{english[at]}\t{swahili[at]}" for at in swahili if at in english]
    labelled = (data / "texts/mozetic/eng.train.tsv").read_text("utf-8").split("\n")
    terms = (f"{word}{end}\t0.5" for end in ("", "o", "um", "ix", "az") for word in words)
    tables = {
        "tweets{n}.txt": (10_000, list(islice(cycle(tweets), 100_000))),
        "terms{n}.tsv": (5000, list(dict.fromkeys(terms))),
        "fixes{n}.tsv": (10, [f"{word}\t0.25" for word in words]),
        "labelled{n}.tsv": (500, labelled),
        "pairs{n}/en-swh.tsv": (750, pairs),
    }
    for n in SIZES:
        for name, (size, lines) in tables.items():
            assert len(lines) >= size * n, name
            (path := Path(name.format(n=n))).parent.mkdir(exist_ok=True)
            path.write_text("\n".join(lines[: size * n]), "utf-8")


def sweep(tweets: list[str], words: list[str]) -> Iterator[Timing]:
    def both(title: str, line: str) -> Timing:
        return title, [timed(line.format(n=n, code=CODES[n])) for n in SIZES]

    def once(line: str) -> Timing:
        return f"`{line}`", [timed(line)]

    yield "`sentiglot migrate`, the first time", [timed("sentiglot migrate")]
    yield from map(once, ("sentiglot --help", "sentiglot-pipeline --help", "sentiglot migrate"))
    yield once("sentiglot lookup -l de gut")
    yield both("`score`, 10,000 rows", "sentiglot score tweets{n}.txt -l en --format text")
    yield both("`import`, 5,000 terms", "sentiglot import terms{n}.tsv -l {code} --lexicon mine")
    yield both("`export`, 5,000 entries", "sentiglot export -l {code} --lexicon mine")
    yield once("sentiglot export --all -o all.zip")
    yield from routes(tweets, words)
    yield both("`import`, 10 corrections", "sentiglot import fixes{n}.tsv -l en --corrections")
    yield both("`summarise`, 10,000 rows", "sentiglot summarise tweets{n}.txt -l en --format text")
    yield both("`review`, 10,000 rows", "sentiglot review tweets{n}.txt -l en --format text")
    yield both("`evaluate texts`, 500", "sentiglot-pipeline evaluate texts labelled{n}.tsv -l en")
    yield both("`train`, 500 texts", "sentiglot-pipeline train -l sw --labelled labelled{n}.tsv")
    yield both("`build`, 750 pairs", "sentiglot-pipeline build pairs{n}")
    listings = []
    with open_store() as store:
        first = store.history()[-1].id
        for n in SIZES:
            for at in range(len(store.history()), 10 * n):
                corrections.write(store.database, "deu", {"geil": at / 100})
            listings.append(timed("sentiglot releases"))
    yield "`releases`, 10 of them", listings
    yield once("sentiglot corrections")
    for action in ("compare", "rollback"):
        yield f"`releases {action}`", [timed(f"sentiglot releases {action} {first}")]
    yield "`releases prune`, of 100", [timed("sentiglot releases prune --keep 1")]
    yield once("sentiglot-pipeline bundle out")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda text: Path(text).resolve())
    parser.add_argument("postgresql")
    arguments = parser.parse_args()
    tweets = list(chain(*read_tweets(arguments.data / "texts/mozetic", ["eng", "spa"]).values()))
    words = [word for word in dict.fromkeys(" ".join(tweets).lower().split()) if word.isalpha()]
    rows: dict[str, list[str]] = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        psycopg.connect(arguments.postgresql, autocommit=True) as connection,
    ):
        write_files(arguments.data, tweets, words)
        connection.execute("CREATE SCHEMA sweep")
        os.environ["PGOPTIONS"] = "-c search_path=sweep"
        try:
            for at, address in enumerate((f"sqlite:///{folder}/sweep.db", arguments.postgresql)):
                os.environ.update(SENTIGLOT_DATABASE_URL=address, SENTIGLOT_CACHE_DIR=f"cache{at}")
                for title, (usual, *larger) in sweep(tweets, words):
                    growth = f"{larger[0] / usual:.1f}" if larger else ""
                    shown = f"{usual * 1000:,.{int(usual < 0.01)}f}"
                    rows.setdefault(title, []).extend([shown, growth])
        finally:
            connection.execute("DROP SCHEMA sweep CASCADE")
    print("| Job | SQLite, ms | 10× takes | PostgreSQL, ms | 10× takes |\n" + "|---" * 5 + "|")
    for title, cells in rows.items():
        print(f"| {title} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
