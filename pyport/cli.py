"""The `pyport` command: its arguments and its exit status."""

import argparse
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from pyport.terminal import printable


def main(argv: Sequence[str] | None = None, driver: Callable[[Path, bool], None] | None = None) -> int:
    """Run a command. Return 0 for success or a match, 1 if a port differs, 2 if it could not run."""
    options = _parser().parse_args(argv, argparse.Namespace(driver_main=driver))
    try:
        status: int = importlib.import_module(f"pyport.commands.{options.command}").main(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails too
        return 2
    except (OSError, ValueError, MemoryError) as error:
        named = isinstance(error, OSError) and error.filename
        message = f"{error.filename}: {error.strerror}" if named else str(error)  # type: ignore[union-attr]
        sys.stdout.flush()
        print(f"pyport {options.command}: {printable(message or 'out of memory')}", file=sys.stderr)
        return 2
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pyport", description="An Octave coursework ported bit for bit, and the tools to prove any port."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="run the ported coursework driver")
    run.add_argument("data", nargs="?", type=Path, metavar="DATA", help="a table of two columns, x and Y")
    run.add_argument("--plot", type=Path, metavar="FILE", help="save the figure, as .png, .svg or .pdf")
    run.add_argument("--no-pause", action="store_true", help="do not wait for Enter")
    return parser
