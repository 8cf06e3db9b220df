"""Speed and memory of `contextual` and `cascade`, beside sentence-transformers with the same model.

    python benchmarks/contextual.py FOLDER [--texts 300] [--threads 1]

FOLDER holds tweets as LANGUAGE.dev.tsv. Each contender runs in a process of its own. This needs
`pip install sentence-transformers` and `sentiglot download-model`.
"""

import argparse
import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import sentiglot
from sentiglot.contextual import ENCODERS
from sentiglot.contextual.passages import cleaned
from sentiglot.settings import Settings


def ours(method, threads):
    settings = Settings(contextual_threads=threads)
    analyser = sentiglot.Analyser(settings.database_url, settings=settings)
    return partial(analyser.score, method=method)


def theirs(dtype, threads):
    """It gets the texts without links and mentions too, and has no head or lexicon to run."""
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(threads)
    repository, revision = ENCODERS["mpnet"].split("@")
    model = SentenceTransformer(repository, revision=revision, model_kwargs={"dtype": dtype})
    return lambda items: model.encode([cleaned(item["text"]) for item in items])


CONTENDERS = {
    "sentence-transformers": partial(theirs, "float32"),
    "sentence-transformers, bfloat16": partial(theirs, "bfloat16"),
    "contextual": partial(ours, "contextual"),
    "cascade": partial(ours, "cascade"),
}


def measure(name, items, threads):
    """Texts for each second of CPU and of the clock, and the peak of memory in MB."""
    score = CONTENDERS[name](threads)
    score([{**item, "text": "Hm, ok"} for item in items])
    cpu, clock = time.process_time(), time.perf_counter()
    score(items)
    seconds = time.process_time() - cpu, time.perf_counter() - clock
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return *(len(items) / spent for spent in seconds), peak


def read_items(folder, languages, count):
    for language in languages:
        lines = (folder / f"{language}.dev.tsv").read_text("utf-8").splitlines()[1:]
        for line in lines[: count // len(languages)]:
            yield {"text": line.partition("\t")[2], "language": language}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--languages", nargs="+", default=["deu", "eng", "fra"])
    parser.add_argument("--texts", type=int, default=300)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    items = list(read_items(arguments.folder, arguments.languages, arguments.texts))
    print("| | Tweets a CPU second | Ratio | Tweets a second | Peak MB |\n|---|---|---|---|---|")
    first = None
    for name in CONTENDERS:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            rate, by_clock, peak = process.submit(measure, name, items, arguments.threads).result()
        first = first or rate
        print(f"| {name} | {rate:.0f} | {rate / first:.1f} | {by_clock:.0f} | {peak:,.0f} |")


if __name__ == "__main__":
    main()
