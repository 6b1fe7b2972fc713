"""`pyport run`: the ported driver, and what becomes of its figure."""

import argparse
import sys

from pyport import RunLinearRegression
from pyport.commands.figures import require_savable, save
from pyport.compat.printing import on_a_terminal
from pyport.resources import shipped


def main(options: argparse.Namespace) -> int:
    """Run the driver, then save or show its figure."""
    data = options.data or shipped("data/data_.txt")
    if options.plot:
        require_savable(options.plot, data)
    (options.driver_main or RunLinearRegression.main)(data, not options.no_pause)
    sys.stdout.flush()

    import matplotlib.pyplot as plt

    figure = plt.gcf()
    if options.plot:
        save(figure, options.plot)
    has_display = figure.canvas.required_interactive_framework is not None
    if has_display and on_a_terminal():
        plt.show()
    elif not options.plot:
        missing = "terminal to keep the figure open from" if has_display else "display for the figure"
        print(f"There is no {missing}. To save it, add: --plot fit.png", file=sys.stderr)
    return 0
