"""An Octave linear-regression coursework, ported bit for bit."""

from pyport.computecost import computecost
from pyport.gradientdescent import gradientdescent
from pyport.plotdata import plotdata
from pyport.regression.stability import DivergenceWarning

__all__ = ["DivergenceWarning", "computecost", "gradientdescent", "plotdata"]
