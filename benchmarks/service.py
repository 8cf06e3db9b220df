"""Times the HTTP service beside VADER behind a minimal FastAPI app, and beside an empty route.

    python benchmarks/service.py TWEETS

TWEETS is a folder of `LANGUAGE.train.tsv` files (label, text). The service uses the database and
the bundle that the settings name. The two servers take turns, and neither sees a text twice.
Each ratio is given by wall time and by the server's CPU time, which other load disturbs less.
It reads /proc, and so needs Linux.
"""

import argparse
import os
import socket
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import orjson

LANGUAGES = ("eng", "deu", "spa", "rus", "pol", "swe")
WARM_UP, BATCH, SINGLES, CONNECTIONS = 2000, 1000, 1500, 8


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


class Server:
    """A client so plain that the server's time is nearly all that it measures."""

    def __init__(self, pid: int, port: int) -> None:
        self._pid, self._port = pid, port
        self.spent: dict[str, list[float]] = defaultdict(lambda: [0, 0.0, 0.0])

    def time(self, job: str, requests: Sequence[bytes], at_once: int = CONNECTIONS) -> float:
        """Sends the requests, adds their count, wall time and CPU time to the job's total."""
        address = ("127.0.0.1", self._port)
        sockets = [socket.create_connection(address) for _ in range(at_once)]
        readers = [connection.makefile("rb") for connection in sockets]
        cpu, start = self._cpu(), time.perf_counter()
        for at in range(0, len(requests), at_once):
            wave = requests[at : at + at_once]
            for connection, request in zip(sockets, wave, strict=False):
                connection.sendall(request)
            for reader in readers[: len(wave)]:
                status, length = reader.readline(), 0
                while (line := reader.readline()) != b"\r\n":
                    length = int(line[15:]) if line.startswith(b"content-length:") else length
                body = reader.read(length)
                assert b" 200 " in status and b'{"error":' not in body, body[:300]
        wall = time.perf_counter() - start
        for place, amount in enumerate((len(requests), wall, self._cpu() - cpu)):
            self.spent[job][place] += amount
        for opened in (*readers, *sockets):
            opened.close()
        return wall

    def _cpu(self) -> float:
        threads = Path(f"/proc/{self._pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


@contextmanager
def running(*command: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = subprocess.Popen([sys.executable, "-m", *command, "--port", str(port)])
    server = Server(process.pid, port)
    try:
        while not server.spent:
            try:
                server.time("start", [get("/health")])
            except ConnectionError:
                assert process.poll() is None, "The server did not start."
                time.sleep(0.05)
        yield server
    finally:
        process.terminate()
        process.wait()


def get(path: str, **query: str) -> bytes:
    return f"GET {path}?{urlencode(query)} HTTP/1.1\r\nhost: localhost\r\n\r\n".encode()


def score(texts: Sequence[str], **options: str) -> bytes:
    body = orjson.dumps({"texts": texts, **options})
    head = "POST /v1/score HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
    return f"{head}content-length: {len(body)}\r\n\r\n".encode() + body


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
                server.time("batch", [score(rest[at : at + BATCH], language=code)], 1)
        words = list(dict.fromkeys(filter(str.isalpha, " ".join(singles).split())))[:SINGLES]
        ours.time("tweet", [score([text], language=code) for text in singles])
        other.time("empty", [get("/health")] * SINGLES)
        ours.time("word", [get("/v1/lookup", language=code, word=word) for word in words])
    return first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    parser.add_argument("--languages", nargs="+", default=LANGUAGES)
    arguments = parser.parse_args()
    tweets, seen = {}, set[str]()
    for code in arguments.languages:
        lines = (arguments.tweets / f"{code}.train.tsv").read_text("utf-8").split("\n")[1:]
        texts = dict.fromkeys(line.partition("\t")[2] for line in lines if line)
        tweets[code] = [text for text in texts if text not in seen]
        seen.update(texts)
    here = str(Path(__file__).parent)
    uvicorn = ("uvicorn", "service:peer", "--factory", "--no-access-log", "--app-dir", here)
    with running(*uvicorn) as other, running("app.cli", "serve") as ours:
        first = measure(ours, other, tweets)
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


if __name__ == "__main__":
    main()
