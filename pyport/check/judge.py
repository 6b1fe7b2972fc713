"""Give one function its status, on its own calls."""

from pathlib import Path

import numpy as np

from pyport.check import excuses
from pyport.check.config import Settings
from pyport.check.loader import Version
from pyport.check.oracle import Oracle
from pyport.check.port import Port, mentioned
from pyport.check.recording import UNSET, Call, Function
from pyport.check.replay import Attempt, Replayer, Subject, can_travel, python_outputs
from pyport.check.verdict import Status, Verdict
from pyport.parity.compare import all_nan
from pyport.parity.explain import brief, headline, side_by_side
from pyport.parity.mfile import normalise
from pyport.parity.values import Handle, Opaque, contents

_WORST_FIRST: list[Status] = ["differs", "could_not_call", "not_ported", "not_comparable", "same"]


class Judge:
    """Judges the functions of one port."""

    def __init__(self, port: Port, driver: Path, replayer: Replayer, oracle: Oracle) -> None:
        self.port, self.driver, self.replayer, self.oracle = port, driver, replayer, oracle
        self.version = Version(port.root, port.shared_names)

    def function(self, function: Function, settings: Settings) -> Verdict:
        """Find the function's port and judge it. Of several equally likely ones, the worst counts."""
        for name in [*(settings.arguments or []), *settings.zero_based]:
            if name not in function.inputs + function.outputs * (name not in (settings.arguments or [])):
                raise ValueError(
                    f"pyproject.toml names {name!r} for {function.name}, whose arguments are "
                    f"{function.inputs} and whose outputs are {function.outputs}"
                )
        name = settings.python or function.name
        found = self.port.match(name, Path(function.file), self.driver)
        if not found:
            for file, problem in self.port.unreadable.items():
                if normalise(name).encode() in file.read_bytes().replace(b"_", b"").lower():
                    return Verdict(function, "could_not_call", problem)
            return Verdict(function, "not_ported", f"the port has no function named like {name}")
        verdicts = [
            self.subject(Subject(function, definition, settings, self.version)) for definition in found
        ]
        return min(verdicts, key=lambda verdict: _WORST_FIRST.index(verdict.status))

    def subject(self, subject: Subject) -> Verdict:
        """Judge one pairing."""
        function, place = subject.function, self.port.place(subject.definition)
        calls = usable_calls(function)
        if not calls:
            return Verdict(function, "not_comparable", _why_no_calls(function), place=place)
        attempt = self.replayer.search(subject, calls)
        if attempt.failures and "global" in function.reaches and not subject.with_globals:
            return self._with_globals(attempt)
        return self.conclude(attempt)

    def conclude(self, attempt: Attempt) -> Verdict:
        """Say what a replay shows."""
        subject, failures = attempt.subject, attempt.failures
        verdict = Verdict(
            subject.function, "differs", attempt=attempt, place=self.port.place(subject.definition)
        )
        if not failures:
            verdict.status, verdict.cause = _when_all_match(attempt)
            return verdict
        python_names = {
            name for definition in self.port.reach(subject.definition) for name in mentioned(definition.node)
        }
        if reason := excuses.excuse(attempt, python_names, self.replayer, self.oracle):
            verdict.status, verdict.cause = "not_comparable", reason
            return verdict

        shown = min(
            failures, key=lambda outcome: (outcome.call.random, bool(outcome.reply.error), size(outcome.call))
        )
        verdict.details = [_call_text(subject.function, shown.call)]
        if shown.reply.error:
            verdict.cause = shown.reply.error if shown.fatal else f"it raises {shown.reply.error}"
            if shown.reply.place:
                verdict.place = f"{self.port.name(shown.reply.place[0])}:{shown.reply.place[1]}"
            if all(outcome.reply.error for outcome in attempt.outcomes) or shown.reply.error.startswith(
                "NoAnswer"
            ):
                verdict.status = (
                    "not_ported" if shown.reply.error.startswith("NotImplementedError") else "could_not_call"
                )
            return verdict
        found = shown.changes + shown.differences
        verdict.cause = headline(found[0])
        for index, difference in enumerate(found[:3]):
            verdict.details += [headline(difference)] * (index > 0)
            verdict.details += (
                [f"  {line}" for line in side_by_side(difference)] if difference.expected is not None else []
            )
        return verdict

    def _with_globals(self, attempt: Attempt) -> Verdict:
        """The driver sets Octave's globals, and the Python driver that would set Python's has not run."""
        subject = attempt.subject
        verdict = self.subject(subject.but(with_globals=True))
        known = {name for call in subject.function.calls for name in call.globals}
        if verdict.status == "same" and all(outcome.reply.error for outcome in attempt.outcomes):
            verdict.cause = f"given the driver's values of the globals {', '.join(sorted(known))}"
        elif verdict.status == "same":
            verdict.status = "not_comparable"
            verdict.cause = f"it matches only once its globals ({', '.join(sorted(known))}) are set as the driver set them"
        elif verdict.status == "differs" and not (known and known <= mentioned(subject.definition.node)):
            if not any(outcome.changes for outcome in attempt.outcomes):
                verdict.status, verdict.details = "not_comparable", []
                verdict.cause = "its result depends on global variables that a replay cannot set"
        return verdict


def usable_calls(function: Function) -> list[Call]:
    """Return the calls that can be made in Python and have an output to compare."""
    return [
        call
        for call in function.calls
        if any(map(can_travel, call.outputs[: max(call.nargout, 1)]))
        and not any(isinstance(value, Opaque) for value in contents(call.arguments))
    ]


def size(call: Call) -> int:
    """Count the elements in a call's arguments."""
    return sum(value.size if isinstance(value, np.ndarray) else 1 for value in contents(call.arguments))


def _why_no_calls(function: Function) -> str:
    if not function.calls:
        return "no call of it returned with its variables intact"
    if objects := [
        v.kind for call in function.calls for v in contents(call.arguments) if isinstance(v, Opaque)
    ]:
        return f"it takes a {objects[0]}, which cannot go to Python"
    if any(
        isinstance(v, Handle | Opaque) and v != UNSET
        for call in function.calls
        for v in contents(call.outputs)
    ):
        return "it returns a function handle or an object"
    return "it returns nothing; --script compares what is printed and drawn"


def _when_all_match(attempt: Attempt) -> tuple[Status, str]:
    function, outcomes = attempt.subject.function, attempt.outcomes
    if all(all_nan(expected) for outcome in outcomes for _, expected, _ in outcome.compared):
        return "not_comparable", "every result is NaN on both sides, which proves nothing"
    if not all(can_travel(v) for o in outcomes for v in o.call.outputs[: o.call.nargout]):
        return "not_comparable", "it returns a function handle or an object; its other outputs match"
    places = {place for outcome in outcomes for place, _, _ in outcome.compared}
    named = [name for name in function.outputs if name != "varargout"]
    if skipped := [name for name in named if not any(f"({name})" in place for place in places)]:
        return "same", f"not compared, and not used by the driver: {', '.join(skipped)}"
    if any(len(python_outputs(function, o.call, o.reply.result)) > len(o.call.outputs) for o in outcomes):
        return "same", "Python also returns further values, which Octave does not have"
    return "same", ""


def _call_text(function: Function, call: Call) -> str:
    label = f"call {call.number}" if call.number else "a new input"
    return f"{label}: {function.name}({', '.join(map(brief, call.arguments))})"
