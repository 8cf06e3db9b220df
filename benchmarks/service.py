"""Times the HTTP service beside VADER behind a minimal FastAPI app, and beside an empty route.

    python benchmarks/service.py TWEETS

TWEETS is a folder of `LANGUAGE.train.tsv` files (label, text). The service uses the database and
the bundle that the settings name. The two servers take turns, and neither sees a text twice.
The client parses the answers to batches. Each ratio is given by wall time and by CPU time, which
other load disturbs less: the server's, and the client's for parsing.
It reads /proc, and so needs Linux.
"""

import argparse
import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import orjson
from servers import LANGUAGES, Server, get, read_tweets, running, score

WARM_UP, BATCH, SINGLES = 2000, 1000, 1500


def peer() -> Any:
    """The other server. It answers with a Response, which spares it FastAPI's slow encoder."""
    from fastapi import Body, FastAPI
    from fastapi.responses import JSONResponse
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    app, vader = FastAPI(), SentimentIntensityAnalyzer()

    @app.get("/health")
    async def empty() -> None:
        return None

    @app.post("/v1/score")
    async def score(texts: list[str] = Body(embed=True)) -> JSONResponse:  # noqa: B008
        return JSONResponse([vader.polarity_scores(text) for text in texts])

    return app


def measure(ours: Server, other: Server, tweets: dict[str, list[str]]) -> list[float]:
    """Runs every job. Returns how long the first request for each language took."""
    # Detection waits for the model that the service loads as it starts. An emoji loads no language.
    ours.time("detector", [score(["😀"])])
    first = [ours.time("first", [get("/v1/lookup", language=c, word="a")], 1) for c in tweets]
    warm = WARM_UP // len(tweets)
    for code, texts in tweets.items():
        for server in (ours, other):
            server.time("warm-up", [score(texts[:warm], language=code)])
    for code, texts in tweets.items():
        singles, rest = texts[warm : warm + SINGLES], texts[warm + SINGLES :]
        for at in range(0, len(rest) - BATCH + 1, BATCH):
            for server in (ours, other):
                server.time("batch", [score(rest[at : at + BATCH], language=code)], 1, parses=True)
        words = list(dict.fromkeys(filter(str.isalpha, " ".join(singles).split())))[:SINGLES]
        ours.time("tweet", [score([text], language=code) for text in singles])
        other.time("empty", [get("/health")] * SINGLES)
        ours.time("word", [get("/v1/lookup", language=code, word=word) for word in words])
    return first


def held_up(ours: Server, code: str, tweets: list[str]) -> tuple[float, float, float]:
    """The seconds of an explained request of 240 kB, alone and beside one of 10 MB, and of that."""

    def texts(size: int) -> list[str]:
        """Twenty tweets to a text, so that the limit on items is not reached."""
        endless, made = cycle(tweets), []
        while size > len((text := " ".join(islice(endless, 20))).encode()) + 100:
            made.append(text)
            size -= len(orjson.dumps(text)) + 1
        return made

    light = [score(texts(240_000), language=code, explain=True)]
    heavy = [score(texts(9_990_000), language=code, method="count")]
    alone = ours.time("light", light, 1)
    with ThreadPoolExecutor() as pool:
        long = pool.submit(ours.time, "heavy", heavy, 1)
        time.sleep(0.2)
        return alone, ours.time("light", light, 1), long.result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    parser.add_argument("--languages", nargs="+", default=LANGUAGES)
    parser.add_argument("--most", type=int, help="tweets of each language; default: all")
    arguments = parser.parse_args()
    tweets = read_tweets(arguments.tweets, arguments.languages)
    tweets = {code: texts[: arguments.most] for code, texts in tweets.items()}
    here = str(Path(__file__).parent)
    uvicorn = ("uvicorn", "service:peer", "--factory", "--no-access-log", "--app-dir", here)
    with running(*uvicorn) as other, running("sentiglot.cli", "serve") as ours:
        first = measure(ours, other, tweets)
        alone, beside, heavy = held_up(ours, *next(iter(tweets.items())))
    print(f"\n{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
    print(
        "| Job | Peer | Ours a second | Peer's | Ratio | Ratio by CPU time |\n" + "|---" * 6 + "|"
    )
    for title, job, against, peer_job, size in (
        ("Texts in batches of 1,000", "batch", "VADER", "batch", BATCH),
        ("One tweet a request", "tweet", "empty route", "empty", 1),
        ("One look-up a request", "word", "empty route", "empty", 1),
    ):
        (count, wall, cpu), (count2, wall2, cpu2) = ours.spent[job], other.spent[peer_job]
        rate, rate2 = size * count / wall, size * count2 / wall2
        ratios = f"{rate / rate2:.2f} | {count / cpu / (count2 / cpu2):.2f}"
        print(f"| {title} | {against} | {rate:,.0f} | {rate2:,.0f} | {ratios} |")
    count, _, cpu = ours.spent["first"]
    slowest = f"{max(first) * 1000:.0f} ms at most"
    print(
        f"\nFirst request for a language: {slowest}, {cpu / count * 1000:.0f} ms of CPU on average"
    )
    print(f"240 kB explained: {alone:.2f} s alone, {beside:.2f} s beside 10 MB ({heavy:.2f} s)")


if __name__ == "__main__":
    main()
