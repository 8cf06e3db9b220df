"""Train the model that scores kaomoji by their parts."""

import argparse

from sentiglot_pipeline.commands._options import add_output


def configure(parser: argparse.ArgumentParser) -> None:
    add_output(parser, "app/sentiglot/data/kaomoji.json")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot_pipeline.merging.kaomoji import fit_parts, labelled_faces, write_parts

    faces = labelled_faces()
    write_parts(fit_parts(faces), arguments.output)
    print(f"Wrote a model of {len(faces):,} kaomoji to {arguments.output}.")
