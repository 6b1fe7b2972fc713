"""`pyport run`: the ported driver, and what becomes of its figure."""

import argparse
import sys

from pyport import RunLinearRegression
from pyport.commands.figures import require_savable, save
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
    if not figure.canvas.required_interactive_framework:
        if not options.plot:
            print("There is no display for the figure. To save it, add: --plot fit.png", file=sys.stderr)
    elif sys.stdout.isatty() or not options.plot:
        plt.show()
    return 0
