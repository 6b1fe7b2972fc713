"""An Octave linear-regression coursework, ported bit for bit."""

from pyport.computecost import computecost
from pyport.gradientdescent import gradientdescent
from pyport.plotdata import plotdata
from pyport.regression.descent import ConvergenceError
from pyport.regression.fit import Fit, fit
from pyport.regression.stability import DivergenceWarning

__all__ = [
    "ConvergenceError",
    "DivergenceWarning",
    "Fit",
    "computecost",
    "fit",
    "gradientdescent",
    "plotdata",
]
