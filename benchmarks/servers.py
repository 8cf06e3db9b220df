"""What the benchmarks share: processes, servers on loopback, requests and tweets."""

import json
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
import psutil

LANGUAGES = ("eng", "deu", "spa", "rus", "pol", "swe")


class Server:
    """A client so plain that the server's time is nearly all that it measures."""

    def __init__(self, pid: int, port: int) -> None:
        self._pid, self.port = pid, port
        self.spent: dict[str, list[float]] = defaultdict(lambda: [0, 0.0, 0.0])

    def time(
        self, job: str, requests: Sequence[bytes], at_once: int = 8, parses: bool = False
    ) -> float:
        """Sends the requests, and adds their count, wall time and CPU time to the job's total.

        With `parses`, each answer is read as a client in Python would, and its CPU time counts.
        """
        sockets = [socket.create_connection(("127.0.0.1", self.port)) for _ in range(at_once)]
        readers = [connection.makefile("rb") for connection in sockets]
        cpu, start = self.cpu_seconds(), time.perf_counter()
        for at in range(0, len(requests), at_once):
            wave = requests[at : at + at_once]
            for connection, request in zip(sockets, wave, strict=False):
                connection.sendall(request)
            for reader in readers[: len(wave)]:
                status, length = reader.readline(), None
                while (line := reader.readline()) != b"\r\n":
                    length = int(line[15:]) if line.startswith(b"content-length:") else length
                body = reader.read(length or 0)
                while length is None and (size := int(reader.readline(), 16)):
                    reader.read(size + 2)
                assert b" 200 " in status and b'{"error":{"type":"about' not in body, body[:300]
                if parses:
                    cpu -= _cpu_to_parse(body)
        wall = time.perf_counter() - start
        for place, amount in enumerate((len(requests), wall, self.cpu_seconds() - cpu)):
            self.spent[job][place] += amount
        for opened in (*readers, *sockets):
            opened.close()
        return wall

    def megabytes(self) -> float:
        """The resident memory of the server and its workers."""
        server = psutil.Process(self._pid)
        return sum(one.memory_info().rss for one in (server, *server.children())) / 1e6

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self._pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def _cpu_to_parse(body: bytes) -> float:
    began = time.process_time()
    json.loads(body)
    return time.process_time() - began


def measure(
    *arguments: str, environment: dict[str, str] | None = None
) -> tuple[float, float, float]:
    """The wall seconds, the CPU seconds and the peak megabytes of a Python process."""
    quiet, start = subprocess.DEVNULL, time.perf_counter()
    command = [sys.executable, *arguments]
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: python {' '.join(arguments)}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


@contextmanager
def running(*command: str, environment: dict[str, str] | None = None) -> Iterator[Server]:
    """The server writes its log as usual, and nobody keeps it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = (sys.executable, "-m", *command, "--port", str(port))
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL, env=environment)
    server = Server(process.pid, port)
    try:
        while not server.spent:
            try:
                server.time("start", [get("/health")])
            except ConnectionError:
                assert process.poll() is None, f"{' '.join(command)} did not start."
                time.sleep(0.05)
        yield server
    finally:
        process.terminate()
        process.wait()


def get(path: str, **query: Any) -> bytes:
    return f"GET {path}?{urlencode(query, True)} HTTP/1.1\r\nhost: localhost\r\n\r\n".encode()


def post(path: str, **fields: Any) -> bytes:
    body = orjson.dumps(fields)
    head = f"POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
    return f"{head}content-length: {len(body)}\r\n\r\n".encode() + body


def score(texts: Sequence[str], **options: Any) -> bytes:
    return post("/v1/score", texts=texts, **options)


def read_tweets(folder: Path, languages: Sequence[str] = LANGUAGES) -> dict[str, list[str]]:
    """From `LANGUAGE.train.tsv` files (label, text). No text comes twice."""
    tweets, seen = {}, set[str]()
    for code in languages:
        lines = (folder / f"{code}.train.tsv").read_text("utf-8").split("\n")[1:]
        texts = dict.fromkeys(line.partition("\t")[2] for line in lines if line)
        tweets[code] = [text for text in texts if text not in seen]
        seen.update(texts)
    return tweets
