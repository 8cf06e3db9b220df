"""Measure the served lexicons, or reproduce a paper's tables."""

import argparse
import sys

from sentiglot.cli import add_commands


def configure(parser: argparse.ArgumentParser) -> None:
    add_commands(parser, sys.modules[__name__])
