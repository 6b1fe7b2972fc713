"""Tell a difference from the noise in a function's own answer."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyport.check.conventions import Convention, is_whole
from pyport.check.oracle import Oracle
from pyport.check.outcomes import Outcome, Subject, python_outputs
from pyport.check.recording import Call
from pyport.check.replay import Replayer
from pyport.parity import noise
from pyport.parity.compare import Difference, distance, largest, scale
from pyport.parity.values import Array, contents, transform

MARGIN = 300  # times the noise that is measured
SLIGHT = 1e-12  # of the inputs' size
SLOW = 0.5  # seconds in Octave; a slower call is rerun only if the two nearly agree


class Conditioning:
    """Reruns a call with its inputs' last bits moved. Octave's steadiness is the standard, and the
    port speaks for itself only where there is no Octave."""

    def __init__(self, replayer: Replayer, oracle: Oracle) -> None:
        self._replayer, self._oracle = replayer, oracle

    def is_rounding(self, subject: Subject, convention: Convention, outcome: Outcome) -> bool:
        """Whether the differences are mere rounding, as in a gradient at its minimum."""
        bound = SLIGHT * largest(outcome.call.arguments)
        if not _are_numeric(outcome) or not all((_errors(d) <= bound).all() for d in outcome.differences):
            return False
        stacks = self._samples(subject, convention, outcome, 1, lambda a: a.size > 1 or not is_whole(a))
        return all(
            len(stack) and _errors(difference).max() <= MARGIN * min(_spread(stack, difference), bound)
            for difference, stack in zip(outcome.differences, stacks, strict=True)
        )

    def is_noise(self, subject: Subject, convention: Convention, outcome: Outcome) -> bool:
        """Whether the answer is so ill-conditioned that it moves by as much as it differs."""
        if not _are_numeric(outcome) or (outcome.call.seconds > SLOW and closeness(outcome) > 1e-3):
            return False

        def levels(size: float, moves: Callable[[Array], bool]) -> list[Array]:
            stacks = self._samples(subject, convention, outcome, size, moves)
            return list(map(_second_widest_gap, stacks, outcome.differences))

        def explains(found: list[Array]) -> bool:
            pairs = zip(outcome.differences, found, strict=True)
            return all((_errors(difference) <= MARGIN * level).all() for difference, level in pairs)

        # Whole numbers and halves are exact, and moving them crosses thresholds. So they move only as a
        # second resort, and count only if the answer follows them smoothly.
        if explains(levels(1, lambda array: not is_whole(array * 64.0))):
            return True
        if not explains(small := levels(1, lambda array: array.size > 1)):
            return False
        large = levels(2**20, lambda array: array.size > 1)
        return all(big.max() > 30 * little.max() for big, little in zip(large, small, strict=True))

    def _samples(
        self,
        subject: Subject,
        convention: Convention,
        outcome: Outcome,
        size: float,
        moves: Callable[[Array], bool],
    ) -> list[Array]:
        """Return, for each difference, a stack of the values that the reruns have in its place."""
        call, function = outcome.call, subject.function

        def can_move(value: Any) -> bool:
            return isinstance(value, np.ndarray) and value.dtype.kind in "fc" and moves(value)

        def nudged(trial: int) -> list[Any]:
            return [
                transform(a, lambda v: noise.nudged(v, trial, size) if can_move(v) else v)
                for a in call.arguments
            ]

        variants = (
            list(map(nudged, range(noise.TRIALS))) if any(map(can_move, contents(call.arguments))) else []
        )
        count = len(python_outputs(function, call, outcome.reply.result)[: len(call.outputs)])
        results = list(filter(None, self._oracle.call(function, [(variant, count) for variant in variants])))
        if not results and not self._oracle.can_run:
            replies = (self._replayer.reply(subject, convention, Call(v, [], call.nargout)) for v in variants)
            results = [python_outputs(function, call, reply.result) for reply in replies if not reply.error]

        stacks = []
        for difference in outcome.differences:
            output = outcome.output_of(difference)
            values = [outputs[output.index] for outputs in results if output.index < len(outputs)]
            stacks.append(noise.samples(difference, output.expected, output.place, values))
        return stacks


def closeness(outcome: Outcome) -> float:
    """Return the largest error, as a share of its output's size."""
    return max(map(relative_error, outcome.differences), default=0)


def relative_error(difference: Difference, floor: float = 0) -> float:
    """Return the largest error as a share of the array's size, or of `floor` if that is more."""
    if difference.wrong is None:
        return np.inf
    size, error = max(scale(difference.expected), scale(difference.actual), floor), _errors(difference).max()
    return float(error / size) if size and np.isfinite(error) else np.inf


def _are_numeric(outcome: Outcome) -> bool:
    found = outcome.differences
    return bool(found) and all(d.wrong is not None and d.expected.dtype.kind in "fc" for d in found)


def _errors(difference: Difference) -> Array:
    return distance(difference.expected, difference.actual)[difference.wrong]  # type: ignore[no-any-return]


def _spread(stack: Array, difference: Difference) -> float:
    return float(noise.spread(stack)[difference.wrong].max())


def _second_widest_gap(stack: Array, difference: Difference) -> Array:
    """Return the noise in each wrong element. One wide gap among its samples is a jump, and no noise."""
    if len(stack) < 3:
        return np.zeros(len(_errors(difference)))
    with np.errstate(invalid="ignore"):
        gaps = np.abs(np.diff(np.sort(stack[:, difference.wrong], axis=0), axis=0))
    return np.sort(gaps, axis=0)[-2]  # type: ignore[no-any-return]
