"""Puts mixed load on the service, and reports rates, latencies, errors and memory.

    python benchmarks/load.py TWEETS [--workers N] [--minutes M] [--only KIND]

TWEETS is a folder of `LANGUAGE.train.tsv` files (label, text). The service uses the database that
the settings name. Each kind of client is one process of wrk, which must be installed.
"""

import argparse
import random
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import NamedTuple

import orjson
from servers import Server, get, read_tweets, running, score

_SCRIPT = """
local requests, at = {}, 0
function init(arguments)
  for one in io.open(arguments[1], "rb"):read("*a"):gmatch("[^%z]+") do
    table.insert(requests, one)
  end
end
function request() at = at % #requests + 1; return requests[at] end
function done(summary, latency)
  local e = summary.errors
  print(summary.requests / summary.duration * 1e6, latency:percentile(50) / 1000,
        latency:percentile(99) / 1000, e.connect + e.read + e.write + e.status + e.timeout)
end
"""


class Clients(NamedTuple):
    """Each connection sends its next request `pause` milliseconds after an answer."""

    connections: int
    pause: int
    requests: list[bytes]


def mix(tweets: dict[str, list[str]], codes: list[str]) -> dict[str, Clients]:
    draw = random.Random(0)

    def requests(count: int, size: int, make) -> list[bytes]:
        chosen = draw.choices(list(tweets), k=count)
        return [make(code, draw.sample(tweets[code], size)) for code in chosen]

    def word(code: str, texts: list[str]) -> bytes:
        return get("/v1/lookup", language=code, word=draw.choice(texts[0].split() or ["a"]))

    def scoring(**options: bool):
        return lambda code, texts: score(texts, language=code, **options)

    files = [get(f"/v1/languages/{code}/download") for code in draw.sample(codes, 200)]
    rare = [get("/v1/lookup", language=code, word="a") for code in draw.sample(codes, len(codes))]
    return {
        "One word": Clients(8, 10, requests(20_000, 1, word)),
        "One tweet": Clients(8, 10, requests(20_000, 1, scoring())),
        "One tweet, explained": Clients(2, 10, requests(5_000, 1, scoring(explain=True))),
        "1,000 tweets": Clients(2, 100, requests(60, 1000, scoring())),
        "100 tweets, detected": Clients(1, 100, requests(200, 100, lambda _, some: score(some))),
        "One word, any language": Clients(1, 50, rare),
        "A download": Clients(1, 1000, files),
    }


def load(server: Server, kinds: dict[str, Clients], seconds: int, folder: Path) -> None:
    runs = {}
    for at, (title, (connections, pause, requests)) in enumerate(kinds.items()):
        (file := folder / f"{at}.requests").write_bytes(b"\0".join(requests))
        delay = f"function delay() return {pause} end" if pause else ""
        (script := folder / f"{at}.lua").write_text(_SCRIPT + delay)
        options = f"-t1 -c{connections} -d{seconds} --timeout 30 http://127.0.0.1:{server.port}"
        command = ["wrk", "-s", script, *options.split(), "--", file]
        runs[title] = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    memory = []
    for _ in range(10):
        time.sleep(seconds / 10)
        memory.append(f"{server.megabytes():,.0f}")
    print("| Request | Connections | A second | Median ms | p99 ms | Errors |\n" + "|---" * 6 + "|")
    for title, run in runs.items():
        rate, median, p99, errors = map(float, run.communicate()[0].split()[-4:])
        figures = f"{rate:,.1f} | {median:.1f} | {p99:.1f} | {errors:.0f}"
        print(f"| {title} | {kinds[title].connections} | {figures} |")
    print(f"\nMB after each tenth of the time: {'; '.join(memory)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    parser.add_argument("--workers", default="2")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--only", metavar="KIND", help="on 32 connections, with no pauses")
    arguments = parser.parse_args()
    tweets = read_tweets(arguments.tweets)
    with running("sentiglot.cli", "serve", "--workers", arguments.workers) as server:
        with urllib.request.urlopen(f"http://127.0.0.1:{server.port}/v1/languages") as listing:
            kinds = mix(tweets, [one["code"] for one in orjson.loads(listing.read())["languages"]])
        if arguments.only:
            kinds = {arguments.only: Clients(32, 0, kinds[arguments.only].requests)}
        # Until every worker has started, and has loaded the languages of the tweets.
        warm_until = time.monotonic() + 8
        while time.monotonic() < warm_until:
            server.time("warm-up", [score(texts[:5]) for texts in tweets.values()])
        with tempfile.TemporaryDirectory() as folder:
            load(server, kinds, round(arguments.minutes * 60), Path(folder))


if __name__ == "__main__":
    main()
