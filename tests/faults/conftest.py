"""Sentiglot as an operator runs it: processes of its own, on a real PostgreSQL."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2
import pytest
from prometheus_client.parser import text_string_to_metric_families

from sentiglot.settings import Settings
from sentiglot.store import open_store

ROOT = Path(__file__).parents[2]


class Site:
    """A database with its settings. Whatever it starts ends with the test."""

    def __init__(self, address, folder, stack, until):
        self.address, self.folder, self._stack, self._until = address, folder, stack, until
        self.bundle = folder / "bundle"

    def open(self):
        settings = Settings(database_url=self.address, bundle_dir=self.folder / "none")
        return self._stack.enter_context(open_store(settings))

    def start(self, *arguments, settings=(), **options):
        """Runs Python with these arguments."""
        settings = {"database_url": self.address, "bundle_dir": self.bundle} | dict(settings)
        named = {f"SENTIGLOT_{name.upper()}": str(value) for name, value in settings.items()}
        command = [sys.executable, *map(str, arguments)]
        options = {"cwd": ROOT, "env": os.environ | named, "text": True} | options
        process = subprocess.Popen(command, **options)
        self._stack.enter_context(process)
        self._stack.callback(process.terminate)
        return process

    def run(self, *arguments, **options):
        """Runs `sentiglot`, and gives its status and all that it printed."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = self.start("-m", "sentiglot.cli", *arguments, **pipes, **options)
        printed, _ = process.communicate()
        return process.returncode, printed

    def serve(self, workers=1, replicas=1, **settings):
        """Gives the servers once all their workers listen."""
        servers = []
        for _ in range(replicas):
            log = self.folder / f"{len(list(self.folder.glob('*.log')))}.log"
            command = "-m", "sentiglot.cli", "serve", "--port", 0, "--workers", workers
            with log.open("w") as file:
                options = {"settings": {"refresh_seconds": 0.1} | settings, "stderr": file}
                servers.append(Server(self.start(*command, **options), log))
        for server in servers:
            self._until(lambda server=server: server.has_started(workers))
        return servers[0] if replicas == 1 else servers


class Server:
    def __init__(self, process, log):
        self.process, self.log, self.port = process, log, None

    def has_started(self, workers):
        text = self.log.read_text()
        assert self.process.poll() is None, text
        if found := re.search(r"running on http://127.0.0.1:(\d+)", text):
            self.port = int(found[1])
            self.url = f"http://127.0.0.1:{self.port}"
            # A new connection for each request reaches every worker in time.
            limits = httpx2.Limits(max_keepalive_connections=0)
            self.client = httpx2.Client(
                base_url=self.url, limits=limits, timeout=60, trust_env=False, verify=False
            )
        return self.port and text.count("startup complete") >= workers

    def lines(self):
        return [json.loads(line) for line in self.log.read_text().split("\n")[:-1]]

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.client.get("/metrics").text)
        return sum(
            sample.value
            for family in families
            for sample in family.samples
            if sample.name == f"sentiglot_{name}" and labels.items() <= sample.labels.items()
        )

    @contextmanager
    def connection(self, sent=b""):
        """A raw one, with so small a window that an answer which is not read soon stalls."""
        with socket.socket() as raw:
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            raw.settimeout(60)
            raw.connect(("127.0.0.1", self.port))
            raw.sendall(sent)
            yield raw


@pytest.fixture
def new_site(tmp_path, until):
    with ExitStack() as stack:
        yield lambda address: Site(address, tmp_path, stack, until)


@pytest.fixture
def site(new_site, postgres):
    return new_site(postgres.new_database())


@pytest.fixture
def store(site, small_lexicon):
    store = site.open()
    words = {"deu": {"gut": 0.6}, "swh": {"nzuri": 0.7}, "eng": {"good": 0.6}}
    store.publish([small_lexicon(code, **scores) for code, scores in words.items()], {})
    return store
