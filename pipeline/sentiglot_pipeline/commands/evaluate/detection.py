"""How often the language detector is right: the table of docs/detection.md."""

import argparse
from collections import defaultdict
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--udhr", type=Path, metavar="FOLDER", help='the files of "UDHR in XML", as udhr_deu.xml')
    add("--bibles", type=Path, metavar="FOLDER", help="editions, for their held-out verses")
    add("--texts", type=Path, metavar="FOLDER", help="labelled texts, as SET/LANGUAGE.dev.tsv")
    add("--words", type=int, metavar="N", help="keep only the first N words of each text")
    add("--by-language", action="store_true", help="a row for each language of each kind of text")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.errors import SentiglotError
    from sentiglot_pipeline.corpora import bibles
    from sentiglot_pipeline.corpora.labelled import read_sets
    from sentiglot_pipeline.evaluation import detection
    from sentiglot_pipeline.evaluation.report import table

    if not (arguments.udhr or arguments.bibles or arguments.texts):
        raise SentiglotError("Name texts to measure on, with --udhr, --bibles or --texts.")
    served, detector = detection.current_detector()
    kinds: defaultdict[str, list[detection.Texts]] = defaultdict(list)
    if arguments.udhr:
        kinds["UDHR"] = detection.declarations(arguments.udhr, detector.languages)
        # A language that has only word lists is never detected.
        if served != detector.languages:
            kinds["UDHR, all served"] = detection.declarations(arguments.udhr, served)
    if arguments.bibles:
        kinds["Held-out verses"] = detection.verses(bibles.discover(arguments.bibles), served)
    for one in read_sets(arguments.texts, "dev") if arguments.texts else ():
        if one.language in served:
            kinds[one.name].append(detection.Texts(one.language, one.texts))
    rows = []
    for kind, whole in kinds.items():
        sets = detection.beginnings(whole, arguments.words) if arguments.words else whole
        rows.append((kind, *detection.measure(detector, sets)))
        for language in sorted({one.language for one in sets}) if arguments.by_language else ():
            own = [one for one in sets if one.language == language]
            rows.append((f"{kind} {language}", *detection.measure(detector, own)))
    print(table(["Texts from", "Languages", "Texts", "Accuracy", "Calibration error"], rows))
