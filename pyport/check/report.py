"""Write a result as text or as JSON."""

import dataclasses
import json
import textwrap
from typing import Any

from pyport.check.verdict import WORST_FIRST, Result, Verdict

MOST_ROWS = 20
WIDTH = 100


def as_json(result: Result) -> dict[str, Any]:
    """Return all that the text says, and whatever it cuts short."""
    functions = [
        {
            "name": verdict.function.name,
            "status": verdict.status,
            "calls": verdict.calls,
            "sampled": verdict.function.sampled,
            "failing_calls": _failing(verdict),
            "cause": _cause(verdict),
            "place": verdict.place or None,
            "details": verdict.details,
            "settings": verdict.settings or None,
            "repair": verdict.repair and dataclasses.asdict(verdict.repair),
        }
        for verdict in result.verdicts
    ]
    return {
        "functions": functions,
        "script": result.script and dataclasses.asdict(result.script),
        "left_out": result.left_out,
        "never_called": result.never_called,
        "driver_failure": result.driver_failure or None,
        "summary": summary(result),
        "exit_status": result.exit_status,
    }


def as_text(result: Result) -> str:
    """Return a short table, then each difference, then what to do next."""
    verdicts = sorted(result.verdicts, key=lambda verdict: WORST_FIRST.index(verdict.status))
    blocks = [_table(verdicts, result)]
    blocks += [describe(verdict) for verdict in verdicts if verdict.status in ("differs", "could_not_call")]
    notes = [
        _wrapped(f"{verdict.function.name}: {verdict.cause}.")
        for verdict in verdicts
        if verdict.cause and verdict.status not in ("differs", "could_not_call")
        if verdict.status != "not_ported" or verdict.settings
    ]
    if script := result.script:
        blocks += ["\n  ".join([f"script  {script.cause}", *script.details])] * (script.status != "same")
        notes += [f"script: {script.cause}."] * (script.status == "same")
        notes += [_listed("Variables not compared", list(script.not_compared))]
    notes += [
        _listed(
            "Judged on a sample of their calls",
            [v.function.name for v in verdicts if v.attempt and v.function.sampled],
        ),
        _listed("Left out on purpose", result.left_out),
        _listed("Never called, so not checked", result.never_called),
    ]
    blocks.append("\n".join(filter(None, notes)))
    if settings := [verdict.settings for verdict in verdicts if verdict.settings]:
        blocks.append(
            "\n\n".join(["If that is how the port is meant to be, add to pyproject.toml:", *settings])
        )
    if missing := [v.function.name for v in verdicts if v.status == "not_ported" and not v.settings]:
        blocks.append(
            f"To leave out what is not ported, add to pyproject.toml:\n\n[tool.pyport.check]\nleave_out = {json.dumps(result.left_out + missing)}"
        )
    if result.driver_failure:
        blocks.append(
            _wrapped(
                f"The Octave driver did not finish, so later calls went unchecked: {result.driver_failure}"
            )
        )
    return "\n\n".join(filter(None, [*blocks, summary(result)]))


def describe(verdict: Verdict) -> str:
    """Return one function's difference and its repair."""
    name, repair = verdict.function.name, verdict.repair
    lines = [f"{verdict.place}  {verdict.cause}".strip(), *verdict.details]
    if repair:
        changed = [line for line in repair.diff.splitlines()[2:] if line[0] in "+-"]
        lines += [f"{repair.file}:{repair.line}  {repair.why}", *changed, repair.evidence]
    count = f" on {_failing(verdict)} of {verdict.calls} call{'s' * (verdict.calls != 1)}" * (
        verdict.status == "differs"
    )
    return "\n  ".join([f"{name}  {verdict.status}{count}", *lines])


def summary(result: Result) -> str:
    """Return the port's progress in one line."""
    statuses = [verdict.status for verdict in result.verdicts]
    rest = [f"{statuses.count(status)} {status}" for status in WORST_FIRST[:-1] if status in statuses]
    parts = [f"{statuses.count('same')} of {len(statuses)} functions same", *rest] if statuses else []
    text = ", ".join(parts + ([f"script {result.script.status}"] if result.script else []))
    if not {"same", "differs"}.intersection(result.statuses):
        advice = " To compare output, variables and figures, add --script." * (
            not statuses and not result.script
        )
        return f"{text or 'The driver called no function of its own'}. Nothing was compared.{advice}"
    return f"{text}."


def _failing(verdict: Verdict) -> int:
    return len(verdict.attempt.failures) if verdict.attempt else 0


def _cause(verdict: Verdict) -> str:
    return verdict.repair.why if verdict.repair else verdict.cause or "every recorded call matches"


def _table(verdicts: list[Verdict], result: Result) -> str:
    rows = [(v.function.name, v.status, str(v.calls), v.place) for v in verdicts[:MOST_ROWS]]
    rows += [("(script)", result.script.status, "", "")] if result.script else []
    if not rows:
        return ""
    rows.insert(0, ("function", "status", "calls", "python"))
    name, status, calls = (max(len(row[k]) for row in rows) for k in range(3))
    lines = [f"{row[0]:{name}}  {row[1]:{status}}  {row[2]:>{calls}}  {row[3]}".rstrip() for row in rows]
    more = len(verdicts) - MOST_ROWS
    return "\n".join(lines + [f"and {more} more, none worse than these; --json lists all"] * (more > 0))


def _listed(title: str, names: list[str]) -> str:
    more = f" and {len(names) - 15} more" * (len(names) > 15)
    return _wrapped(f"{title}: {', '.join(names[:15])}{more}.") if names else ""


def _wrapped(text: str) -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
