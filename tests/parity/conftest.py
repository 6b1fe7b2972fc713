import pytest

from pyport.parity import Parity


@pytest.fixture
def octave(write, tmp_path):
    """Write one-line functions, each to its own file, and return a check that finds them."""

    def octave(*definitions):
        for definition in definitions:
            name = definition.split("(")[0].split()[-1]
            write(f"m/{name}.m", f"function {definition}\nend\n")
        return Parity(tmp_path / "m")

    return octave


@pytest.fixture
def echo(octave):
    """Compare what Python is said to return with a value that has been to Octave and back."""
    check = octave("y = same(x), y = x;")
    return lambda value, result, **options: check(lambda _: result, value, name="same", **options)
