"""Replay recorded calls on the port, and find the convention that suits each function."""

import dataclasses
import itertools
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from pyport.check import worker
from pyport.check.config import Settings
from pyport.check.conventions import Convention, conventions
from pyport.check.loader import Version
from pyport.check.port import Definition
from pyport.check.recording import Call, Function
from pyport.parity.child import Child, ChildFailed
from pyport.parity.compare import CHANGED, Difference, Pair, differences, pairs
from pyport.parity.values import Handle, Opaque, contents

MOST_CONVENTIONS = 300
SECONDS_TO_SEARCH = 8
SECONDS_TO_REPLAY = 30
SECONDS_TO_IMPORT = 60
PROBES = 3


@dataclass(frozen=True, eq=False)
class Subject:
    """An Octave function, the Python one that is to match it, and the circumstances of the replay."""

    function: Function
    definition: Definition
    settings: Settings
    version: Version
    stubs: tuple[worker.Stub, ...] = ()
    with_globals: bool = False

    def but(self, **changes: Any) -> "Subject":
        """Return a copy with these changes."""
        return dataclasses.replace(self, **changes)


@dataclass
class Outcome:
    """One replayed call. `fatal` means that it hung or ended the process."""

    call: Call
    reply: worker.Reply
    compared: list[tuple[str, Any, Any]] = field(default_factory=list)  # place, Octave's, Python's
    differences: list[Difference] = field(default_factory=list)
    changes: list[Difference] = field(default_factory=list)
    fatal: bool = False

    @property
    def right_values(self) -> bool:
        """Whether the outputs match, whatever became of the arguments."""
        return not self.reply.error and not self.differences

    @property
    def matches(self) -> bool:
        """Whether nothing at all differs."""
        return self.right_values and not self.changes


@dataclass
class Attempt:
    """The calls of one function under one convention."""

    subject: Subject
    convention: Convention
    outcomes: list[Outcome]
    runners_up: list[Convention] = field(default_factory=list)

    @property
    def failures(self) -> list[Outcome]:
        """The calls that do not match."""
        return [outcome for outcome in self.outcomes if not outcome.matches]

    def merit(self) -> tuple[int, ...]:
        """Rank conventions by the calls that are right, that run, and that have the right shapes."""
        ran = [outcome for outcome in self.outcomes if not outcome.reply.error]
        misshapen = sum(d.pair is None for outcome in ran for d in outcome.differences)
        hung = any(outcome.fatal for outcome in self.outcomes)
        return sum(o.right_values for o in ran), len(ran), -misshapen, hung


class Replayer:
    """Owns the child process. `answer` replies to its questions for Octave."""

    def __init__(self, cwd: Path, limit: float | None) -> None:
        self._cwd, self._limit = cwd, limit
        self._child: Child | None = Child(cwd)
        self._prepared: set[Path] = set()
        self.answer: Any = None
        self.own_names: frozenset[str] = frozenset()

    def close(self) -> None:
        """End the child."""
        if self._child:
            self._child.close()
        self._child = None
        self._prepared.clear()

    def run(
        self, subject: Subject, convention: Convention, call: Call, limit: float | None = None
    ) -> Outcome:
        """Replay one call."""
        order, file = argument_order(subject, call), subject.definition.file
        arguments = [shifted(subject, subject.function.inputs, k, call.arguments[k]) for k in order]
        keywords = {"nargout": max(call.nargout, 1)} if "nargout" in subject.definition.parameters else {}
        request = worker.Request(
            subject.version, file, subject.definition.name, arguments, tuple(convention[k] for k in order),
            keywords | subject.settings.keywords, call.globals if subject.with_globals else {}, subject.stubs,
            self.own_names,
        )  # fmt: skip
        self._child = self._child or Child(self._cwd)
        asks_octave = subject.stubs or any(isinstance(value, Handle) for value in contents(call.arguments))
        limit = limit or self._limit or (10 + 20 * call.seconds) * (3 if asks_octave else 1)
        try:
            if file not in self._prepared:
                self._child.call(SECONDS_TO_IMPORT, worker.prepare, subject.version, file)
                self._prepared.add(file)
            reply = self._child.call(limit, worker.call, request, answer=self.answer)
        except ChildFailed as failure:
            self.close()
            return Outcome(call, worker.Reply(error=f"it {failure}"), fatal=True)
        outcome = Outcome(call, reply)
        if not reply.error:
            _compare(subject, outcome)
            names = [_name("argument", subject.function.inputs, order[k]) for k in reply.changed]
            outcome.changes = [Difference(name, None, None, CHANGED) for name in names]
        return outcome

    def attempt(
        self,
        subject: Subject,
        convention: Convention,
        calls: Sequence[Call],
        known: Sequence[Outcome] = (),
        limit: float | None = None,
    ) -> Attempt:
        """Replay the calls, until one hangs or they have taken too long."""
        attempt = Attempt(subject, convention, [])
        deadline = time.monotonic() + SECONDS_TO_REPLAY
        for call in calls:
            earlier = [outcome for outcome in known if outcome.call is call]
            attempt.outcomes.append(earlier[0] if earlier else self.run(subject, convention, call, limit))
            if attempt.outcomes[-1].fatal or (
                time.monotonic() > deadline and len(attempt.outcomes) >= PROBES
            ):
                break
        return attempt

    def search(
        self,
        subject: Subject,
        calls: Sequence[Call],
        most: int = MOST_CONVENTIONS,
        limit: float | None = None,
    ) -> Attempt:
        """Return the replay under the first convention that gives the right values, or else the best one."""
        probes = [calls[k] for k in sorted({0, len(calls) // 2, len(calls) - 1})]
        tried: list[Attempt] = []
        complete: list[Attempt] = []
        spent, hangs = 0.0, 0
        for convention in itertools.islice(conventions([call.arguments for call in calls]), most):
            start = time.monotonic()
            tried.append(attempt := self.attempt(subject, convention, probes, limit=limit))
            if all(outcome.right_values for outcome in attempt.outcomes):
                complete.append(attempt := self.attempt(subject, convention, calls, attempt.outcomes, limit))
                wrong = [outcome.call for outcome in attempt.outcomes if not outcome.right_values]
                if not wrong:
                    return attempt
                probes = [wrong[0], *probes[: PROBES - 1]]
            hangs += attempt.outcomes[-1].fatal
            spent += 0 if attempt.outcomes[-1].fatal else time.monotonic() - start
            does_not_fit = all(o.reply.error and not o.reply.place and not o.fatal for o in attempt.outcomes)
            if hangs > 1 or does_not_fit or (spent > SECONDS_TO_SEARCH and len(tried) > 3):
                break
        tried.sort(key=Attempt.merit, reverse=True)
        best = max(complete, key=Attempt.merit, default=None)
        best = best or self.attempt(subject, tried[0].convention, calls, tried[0].outcomes, limit)
        best.runners_up = [attempt.convention for attempt in tried if attempt.convention != best.convention]
        return best


def argument_order(subject: Subject, call: Call) -> list[int]:
    """Return the positions of the Octave arguments that Python takes, in its order."""
    if subject.settings.arguments is None:
        return list(range(len(call.arguments)))
    positions = map(subject.function.inputs.index, subject.settings.arguments)
    return [k for k in positions if k < len(call.arguments)]


def shifted(subject: Subject, names: list[str], k: int, value: Any) -> Any:
    """Return Octave's value, counted from 0 if the settings say that Python's is."""
    is_index = k < len(names) and names[k] in subject.settings.zero_based and isinstance(value, np.ndarray)
    return value - 1.0 if is_index and value.dtype.kind in "iuf" else value


def can_travel(value: Any) -> bool:
    """Whether an output can be compared."""
    return not any(isinstance(item, Handle | Opaque) for item in contents([value]))


def python_outputs(function: Function, call: Call, result: Any) -> list[Any]:
    """Split what Python returned into outputs."""
    several = len(call.outputs) > 1
    if (
        several
        and isinstance(result, dict)
        and set(function.outputs[: max(call.nargout, 1)]) <= result.keys()
    ):
        return [result[name] for name in itertools.takewhile(result.__contains__, function.outputs)]
    if isinstance(result, tuple):
        is_one_value = not several and all(isinstance(p, Pair) for p in pairs(call.outputs[0], result, ""))
        return [result] if is_one_value else list(result)
    is_sequence = isinstance(result, list) or (isinstance(result, np.ndarray) and result.ndim > 0)
    return list(result) if call.nargout > 1 and is_sequence and len(result) == len(call.outputs) else [result]


def _compare(subject: Subject, outcome: Outcome) -> None:
    function, call = subject.function, outcome.call
    actual, wanted = python_outputs(function, call, outcome.reply.result), max(call.nargout, 1)
    if len(actual) < wanted:
        problem = f"the driver uses {wanted} and Python returns {len(actual)}"
        outcome.differences.append(Difference("outputs", None, None, problem))
        return
    # A function that looks at nargout may leave placeholders in the outputs that were not asked for.
    count = wanted if {"nargout", "isargout"}.intersection(function.words) else len(call.outputs)
    for k, (expected, value) in enumerate(zip(call.outputs[:count], actual, strict=False)):
        if can_travel(expected):
            place, expected = (
                _name("output", function.outputs, k),
                shifted(subject, function.outputs, k, expected),
            )
            outcome.compared.append((place, expected, value))
            outcome.differences += differences(expected, value, place, subject.settings.tolerance)


def _name(kind: str, names: list[str], k: int) -> str:
    return f"{kind} {k + 1}" + (
        f" ({names[k]})" if k < len(names) and not names[k].startswith("vararg") else ""
    )
