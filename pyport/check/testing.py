"""A check as pytest tests."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyport.check import report
from pyport.check.run import PathLike, check
from pyport.check.verdict import Verdict

__tracebackhide__ = True


def as_tests(
    driver: PathLike,
    port: PathLike,
    *,
    script: PathLike | None = None,
    recording: PathLike | None = None,
    **options: Any,
) -> Callable[..., None]:
    """Return a test for each function, and one for the run as a whole. Paths start at the calling file.

    The check runs as the tests are collected, since only then are the functions known.
    """
    import pytest

    here = Path(inspect.stack(0)[1].filename).parent
    paths: dict[str, Any] = {
        name: here / path for name, path in {"script": script, "recording": recording}.items() if path
    }
    result = check(here / driver, here / port, **paths, **options)
    ids = [verdict.function.name for verdict in result.verdicts]

    @pytest.mark.parametrize("verdict", [*result.verdicts, None], ids=[*ids, "driver"])
    def test(verdict: Verdict | None) -> None:
        if verdict is None:
            in_doubt = result.script and result.script.status not in ("same", "not_comparable")
            if result.driver_failure or in_doubt or not result.compared_anything:
                pytest.fail(report.as_text(result), pytrace=False)
        elif verdict.status == "not_comparable":
            pytest.skip(verdict.cause)
        elif verdict.status != "same":
            pytest.fail(report.describe(verdict), pytrace=False)

    return test
