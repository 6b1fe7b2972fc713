"""The `pyport` command: its arguments and its exit status."""

import argparse
import contextlib
import gc
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from pyport.terminal import printable

Driver = Callable[[Path, bool], None]


def program(argv: Sequence[str] | None = None, driver: Driver | None = None) -> NoReturn:
    """Run as a process."""
    # Collecting Matplotlib's many objects, as it loads and at exit, takes a quarter of a short run.
    gc.set_threshold(200_000)
    status = main(argv, driver)
    gc.freeze()
    sys.exit(status)


def main(argv: Sequence[str] | None = None, driver: Driver | None = None) -> int:
    """Run a command. Return 0 for success or a match, 1 if a port differs, 2 if it could not run."""
    words = list(sys.argv[1:] if argv is None else argv)
    while "--predict" in words[:-1]:  # or argparse would take -5,3 for an option
        at = words.index("--predict")
        words[at : at + 2] = [f"--predict={words[at + 1]}"]
    options = _parser().parse_args(words, argparse.Namespace(driver_main=driver))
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

    fit = commands.add_parser("fit", help="fit a linear model to a table")
    fit.add_argument("file", type=Path, metavar="FILE", help="a table of numbers, with or without a header")
    fit.add_argument("--target", metavar="COLUMN", help="its name, or its number from 1 (default: the last)")
    fit.add_argument("--method", choices=["direct", "descent"], default="direct", help="default: direct")
    fit.add_argument(
        "--alpha", type=float, metavar="A", help="the descent's learning rate, on scaled features"
    )
    fit.add_argument("--no-intercept", action="store_true", help="make the fit pass through the origin")
    fit.add_argument(
        "--predict",
        action="append",
        default=[],
        metavar="VALUES",
        help="one for each feature, as 1650,3; repeatable",
    )
    fit.add_argument(
        "--plot", type=Path, metavar="FILE", help="save a sheet of pictures, as .png, .svg or .pdf"
    )
    fit.add_argument("--json", action="store_true", help="print one JSON object")

    check = commands.add_parser(
        "check",
        help="show where and why a Python port differs from its Octave original",
        description="Record the driver's calls in Octave and replay them on the port. This runs the code "
        "that it is given. Exit status: 0 if the port matches, 1 if it differs, 2 if that is not known.",
    )
    check.add_argument(
        "driver", type=Path, metavar="DRIVER.m", help="the Octave script that calls the functions"
    )
    check.add_argument("port", type=Path, metavar="PORT", help="a Python file, folder or package")
    check.add_argument("--script", type=Path, metavar="PORT_DRIVER.py", help="also compare the two drivers")
    check.add_argument("--recording", type=Path, metavar="DIR", help="store the recording here, and reuse it")
    check.add_argument("--vary", action="store_true", help="also try zeros, halves, negatives and ties")
    check.add_argument(
        "--timeout", type=_seconds, default=300, metavar="S", help="for a driver (default: 300)"
    )
    check.add_argument(
        "--call-timeout",
        type=_seconds,
        metavar="S",
        help="for a Python call (default: 10 + 20 times Octave's)",
    )
    check.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < 1e6:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
