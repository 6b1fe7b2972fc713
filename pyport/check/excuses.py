"""Tell when a difference says nothing about the port, and why. Each excuse needs its evidence."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyport.check.conventions import is_whole
from pyport.check.oracle import Oracle
from pyport.check.recording import Call
from pyport.check.replay import Attempt, Outcome, Replayer, python_outputs
from pyport.parity import noise
from pyport.parity.compare import Difference, Tolerance, distance, scale
from pyport.parity.values import Array, contents, transform

NOISE_MARGIN = 100
# The solvers of Octave and of SciPy, and how closely two right ones agree with their default tolerances.
OPTIMISERS = {"fminunc", "fminsearch", "fminbnd", "fmincon", "sqp", "lsqnonlin", "lsqcurvefit", "minimize", "minimize_scalar", "fmin", "fmin_cg", "fmin_bfgs", "fmin_tnc", "fmin_l_bfgs_b", "fminbound", "least_squares", "curve_fit"}  # fmt: skip
ADAPTIVE = {"ode45", "ode23", "ode23s", "ode15s", "solve_ivp"}
PRECISE = {"fzero", "fsolve", "lsode", "quad", "quadl", "quadv", "quadgk", "quadcc", "integral", "integral2", "dblquad", "pcg", "gmres", "eigs", "brentq", "root_scalar", "odeint"}  # fmt: skip
SIGN_FREE = {"eig", "eigs", "svd", "svds", "qr", "null", "orth", "schur"}
CLOCKS = {"tic", "toc", "clock", "cputime", "now", "etime", "date"}
HIDDEN_STATE = {"persistent": "a persistent variable", "evalin": "another workspace", "<nested>": "its parent's variables", "fgetl": "an open file", "fgets": "an open file"}  # fmt: skip


def excuse(attempt: Attempt, python_names: set[str], replayer: Replayer, oracle: Oracle) -> str:
    """Return why the calls that differ cannot be compared, or "" if any one of them counts."""
    failures = attempt.failures
    if any(outcome.changes or outcome.reply.error for outcome in failures):
        return ""
    names = set(attempt.subject.function.reaches)
    if reason := _random(attempt, names, oracle):
        return reason
    for word in sorted(names & HIDDEN_STATE.keys()):
        if word not in ("fgetl", "fgets") or "fopen" not in names:
            return f"its result depends on {HIDDEN_STATE[word]}, which a replay cannot set"
    if names & CLOCKS and all(_are_times(outcome) for outcome in failures):
        return "it returns the time that it took; its other outputs match"
    if names & SIGN_FREE and all(_differs_in_signs(d) for outcome in failures for d in outcome.differences):
        return f"it matches but for the signs of vectors from {min(names & SIGN_FREE)}, which are not unique"
    solvers = (names | python_names) & (OPTIMISERS | ADAPTIVE | PRECISE)
    if solvers and (reason := _solver(failures, solvers)):
        return reason
    if all(is_noise(attempt, outcome, replayer, oracle) for outcome in _worst(failures)):
        return (
            f"the two agree to {max(map(closeness, failures)):.0e} of the result's size, and the result moves "
            "as much when its inputs' last bits do"
        )
    return ""


def closeness(outcome: Outcome) -> float:
    """Return the largest error, as a share of its output's size."""
    return max((_error(difference) for difference in outcome.differences), default=0)


def _error(difference: Difference, floor: float = 0) -> float:
    if difference.wrong is None:
        return np.inf
    size = max(scale(difference.expected), scale(difference.actual), floor)
    error = distance(difference.expected, difference.actual)[difference.wrong].max()
    return float(error / size) if size and np.isfinite(error) else np.inf


def _worst(failures: list[Outcome]) -> list[Outcome]:
    return sorted(failures, key=closeness, reverse=True)


def _random(attempt: Attempt, names: set[str], oracle: Oracle) -> str:
    function, failures = attempt.subject.function, attempt.failures
    seeds = "<seeds>" in names  # then the generator can end a call just where it began
    if not all(outcome.call.random or seeds for outcome in failures):
        return ""
    # The values cannot match, but a shape that Octave's draws do not change still must.
    for outcome in [o for o in failures if any(d.pair is None for d in o.differences)][: not seeds]:
        case = (outcome.call.arguments, len(outcome.compared) or 1)
        reruns = [oracle.call(function, [case], salt)[0] for salt in range(noise.TRIALS)]
        shapes = {
            str([np.shape(v) for v in contents(outputs[: case[1]])])
            for outputs in [outcome.call.outputs, *filter(None, reruns)]
        }
        if (
            all(reruns)
            and len(shapes) == 1
            and not any(isinstance(d.expected, str) for d in outcome.differences)
        ):
            outcome.differences = [d for d in outcome.differences if d.pair is None]
            return ""
    return "it draws random numbers, and the two languages draw different ones"


def _are_times(outcome: Outcome) -> bool:
    """Whether what differs is no more than seconds that the call could have taken."""
    return all(
        d.pair is not None and d.expected.size == 1 and 0 < abs(d.expected.item()) <= outcome.call.seconds
        for d in outcome.differences
    )


def _differs_in_signs(difference: Difference) -> bool:
    expected, actual = difference.expected, difference.actual
    if difference.pair is None or expected.size == 1 or expected.ndim > 2:
        return False
    for axis in [axis for axis in (0, 1) if expected.shape[axis] > 1]:
        overlap = (actual.conj() * expected).sum(axis=axis, keepdims=True)
        signs = np.divide(overlap, np.abs(overlap), out=np.ones_like(overlap * 1.0), where=overlap != 0)
        if not Tolerance(atol=1e-9 * scale(expected)).wrong(expected, actual * signs).any():
            return True
    return False


def _solver(failures: list[Outcome], solvers: set[str]) -> str:
    allowed = 1e-2 if solvers - PRECISE else 1e-5
    worst = 0.0
    for outcome in failures:
        arrays = [
            v
            for v in contents([*outcome.call.outputs, *outcome.call.arguments])
            if getattr(v, "dtype", 0) == float
        ]
        floor = 1e-3 * max(map(scale, arrays), default=0)  # for a minimum or a root at zero
        # Counts of iterations and exit flags are each solver's own.
        values = [
            d
            for d in outcome.differences
            if not (
                d.pair
                and d.expected.size == 1
                and is_whole(d.expected)
                and is_whole(d.actual * 1.0)
                and len(outcome.compared) > 1
            )
        ]
        if solvers & ADAPTIVE and values and all(d.problem.startswith("the shapes") for d in values):
            return f"{min(solvers & ADAPTIVE)} chooses its own steps, so the results have different lengths"
        errors = {d.place: _error(d, floor) for d in values}
        costs = [
            place
            for place, value, _ in outcome.compared
            if np.size(value) == 1 and getattr(value, "dtype", 0) == float and not is_whole(value)
        ]
        same_minimum = solvers & OPTIMISERS and any(errors.get(place, 0) <= 1e-4 for place in costs)
        worst = max([worst, *errors.values()])
        if max(errors.values(), default=0) > (0.25 if same_minimum else allowed):
            return ""
    return f"it uses an iterative solver ({min(solvers)}); the two agree to {worst:.0e} of the result's size"


def is_noise(attempt: Attempt, outcome: Outcome, replayer: Replayer, oracle: Oracle) -> bool:
    """Whether the call's answer moves as much as it differs when the inputs' last bits move."""
    if not outcome.differences or any(
        d.wrong is None or d.expected.dtype.kind not in "fc" for d in outcome.differences
    ):
        return False

    def levels(size: float, moves: Callable[[Array], bool]) -> list[Array]:
        results = _nudged_results(attempt, outcome, size, moves, replayer, oracle)
        return [_level(difference, outcome, results) for difference in outcome.differences]

    def explains(found: list[Array]) -> bool:
        errors = (distance(d.expected, d.actual)[d.wrong] for d in outcome.differences)
        return all((error <= NOISE_MARGIN * level).all() for error, level in zip(errors, found, strict=True))

    # Whole numbers and halves are exact, and moving them crosses thresholds. So they move only as a
    # second resort, and count only if the result follows them smoothly.
    if explains(levels(1, lambda array: not is_whole(array * 64.0))):
        return True
    small = levels(1, lambda array: array.size > 1)
    if not explains(small):
        return False
    large = levels(2**20, lambda array: array.size > 1)
    return closeness(outcome) < 1e-6 or all(
        big.max() > 30 * little.max() for big, little in zip(large, small, strict=True)
    )


def _nudged_results(
    attempt: Attempt,
    outcome: Outcome,
    size: float,
    moves: Callable[[Array], bool],
    replayer: Replayer,
    oracle: Oracle,
) -> list[list[Any]]:
    """Ask Octave, whose steadiness is the standard. Only without it does the port speak for itself."""
    call, function = outcome.call, attempt.subject.function

    def can_move(value: Any) -> bool:
        return isinstance(value, np.ndarray) and value.dtype.kind in "fc" and moves(value)

    if not any(map(can_move, contents(call.arguments))):
        return []
    variants = [
        [
            transform(value, lambda v: noise.nudged(v, trial, size) if can_move(v) else v)
            for value in call.arguments
        ]  # noqa: B023
        for trial in range(noise.TRIALS)
    ]
    count = len(python_outputs(function, call, outcome.reply.result)[: len(call.outputs)])
    answers = oracle.call(function, [(arguments, count) for arguments in variants])
    if any(answers) or oracle.can_run:
        return [outputs for outputs in answers if outputs]
    replies = [
        replayer.run(attempt.subject, attempt.convention, Call(v, call.outputs, call.nargout)).reply
        for v in variants
    ]
    return [python_outputs(function, call, reply.result) for reply in replies if not reply.error]


def _level(difference: Difference, outcome: Outcome, results: list[list[Any]]) -> Array:
    """Return the noise in each wrong element: the second widest gap, since one wide gap is a jump."""
    place, expected, _ = next(item for item in outcome.compared if difference.place.startswith(item[0]))
    k = int(place.split()[1]) - 1
    stack = noise.samples(
        difference, expected, place, [outputs[k] for outputs in results if k < len(outputs)]
    )
    assert difference.wrong is not None
    if len(stack) < 3:
        return np.zeros(difference.wrong.sum())
    with np.errstate(invalid="ignore"):
        gaps = np.sort(np.abs(np.diff(np.sort(stack[:, difference.wrong], axis=0), axis=0)), axis=0)
    is_slight = gaps[-1] <= 1e-12 * max(
        [scale(v) for v in contents(outcome.call.arguments) if getattr(v, "dtype", 0) == float], default=0
    )
    return 3 * np.where(is_slight, gaps[-1], gaps[-2])  # type: ignore[no-any-return]
