"""Look words up, with no server running."""

from argparse import ArgumentParser, Namespace

from sentiglot.commands._reading import add_lexicon_options, open_analyser


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORD")
    add_lexicon_options(parser)
    parser.add_argument("--json", action="store_true", help="every field, as JSON Lines")


def run(arguments: Namespace) -> None:
    import json

    with open_analyser(arguments.release) as analyser:
        results = [
            analyser.lookup(word, arguments.language, lexicon=arguments.lexicon)
            for word in arguments.words
        ]
    for result in results:
        if arguments.json:
            print(json.dumps(result, ensure_ascii=False))
        else:
            score = "" if result["score"] is None else result["score"]
            glosses = ", ".join(result["glosses"])
            print(result["word"], score, result["label"], result["via"] or "", glosses, sep="\t")
