"""The `sentiglot` command."""

import argparse
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from types import ModuleType

import sentiglot
from sentiglot import commands
from sentiglot.errors import SentiglotError


def main(argv: Sequence[str] | None = None) -> int:
    """Runs `sentiglot`, and returns its exit status."""
    return dispatch("sentiglot", "Serve and read sentiment lexicons.", commands, argv)


class _PrintVersion(argparse.Action):
    """Unlike argparse's own action, it looks the version up only when that is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(parser.prog, sentiglot.__version__)
        parser.exit()


def add_commands(parser: argparse.ArgumentParser, package: ModuleType) -> None:
    """Makes each of the package's modules a subcommand. One without `run` has its own."""
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(package.__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"{package.__name__}.{found.name}")
        text = module.__doc__ or ""
        # A module's name cannot be a keyword, so `import_` is the command `import`.
        name = found.name.rstrip("_").replace("_", "-")
        subparser = subparsers.add_parser(name, help=text.partition("\n")[0], description=text)
        module.configure(subparser)
        subparser.set_defaults(run=getattr(module, "run", None))


def dispatch(program: str, summary: str, package: ModuleType, argv: Sequence[str] | None) -> int:
    """Runs one of the package's commands. A user's fault is shown as one line."""
    parser = argparse.ArgumentParser(program, description=summary)
    parser.add_argument(
        "--version", action=_PrintVersion, nargs=0, help="show the version and exit"
    )
    add_commands(parser, package)
    arguments = parser.parse_args(argv)
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (SentiglotError, OSError) as error:
        print(f"{program}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
