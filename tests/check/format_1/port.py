import numpy as np


def summarise(f, values, options):
    return {"label": options["label"], "total": f(values).sum()}


report = summarise(np.square, np.arange(1, 301), {"label": "squares"})
print(report["label"], report["total"])
