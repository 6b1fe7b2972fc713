"""Write a result as text or as JSON."""

import dataclasses
import json
import textwrap
from typing import Any

from pyport.check.verdict import FAILING, WORST_FIRST, Result, Verdict, counted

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
    blocks = [_table(verdicts, result), *(describe(v) for v in verdicts if v.status in FAILING)]
    if result.script and result.script.status != "same":
        blocks.append("\n  ".join([f"script  {result.script.cause}", *result.script.details]))
    blocks += [_notes(verdicts, result), *_settings(verdicts, result)]
    if result.driver_failure:
        blocks.append(_wrapped(f"The Octave driver did not finish: {result.driver_failure}"))
    return "\n\n".join(filter(None, [*blocks, summary(result)]))


def describe(verdict: Verdict) -> str:
    """Return one function's difference and its repair."""
    title = f"{verdict.function.name}  {verdict.status}"
    if verdict.status == "differs":
        title += f" on {_failing(verdict)} of {counted(verdict.calls, 'call')}"
    lines = [title, f"{verdict.place}  {verdict.cause}".strip(), *verdict.details]
    if repair := verdict.repair:
        changed = [line for line in repair.diff.splitlines()[2:] if line.startswith(("+", "-"))]
        lines += [f"{repair.file}:{repair.line}  {repair.why}", *changed, repair.evidence]
    return "\n  ".join(lines)


def summary(result: Result) -> str:
    """Return the port's progress in one line."""
    statuses = [verdict.status for verdict in result.verdicts]
    if not (result.statuses or result.left_out or result.driver_failure):
        return "Nothing was compared: the driver called no function of its own. Try --script."
    parts = [f"{statuses.count('same')} of {counted(len(statuses), 'function')} same"] if statuses else []
    parts += [f"{statuses.count(status)} {status}" for status in WORST_FIRST[:-1] if status in statuses]
    if result.script:
        parts.append(f"script {result.script.status}")
    sentences = [", ".join(parts), "" if result.compared_anything else "Nothing was compared"]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def _notes(verdicts: list[Verdict], result: Result) -> str:
    explained = [
        v
        for v in verdicts
        if v.status not in (*FAILING, "not_ported") or (v.status == "not_ported" and v.settings)
    ]
    notes = [_wrapped(f"{verdict.function.name}: {verdict.cause}.") for verdict in explained if verdict.cause]
    if result.script and result.script.status == "same":
        notes.append(f"script: {result.script.cause}.")
    lists = {
        "Variables not compared": list(result.script.not_compared) if result.script else [],
        "Judged on a sample of their calls": [
            v.function.name for v in verdicts if v.attempt and v.function.sampled
        ],
        "Left out on purpose": result.left_out,
        "Never called, so not checked": result.never_called,
    }
    return "\n".join(notes + [_listed(title, names) for title, names in lists.items() if names])


def _settings(verdicts: list[Verdict], result: Result) -> list[str]:
    blocks = [verdict.settings for verdict in verdicts if verdict.settings]
    if blocks:
        blocks.insert(
            0, "If the port is meant to be so, put this in pyproject.toml, in place of any such table:"
        )
    missing = [v.function.name for v in verdicts if v.status == "not_ported" and not v.settings]
    if missing and result.compared_anything:
        blocks.append("If you do not mean to port these, put this in pyproject.toml:")
        blocks.append(f"[tool.pyport.check]\nleave_out = {json.dumps(result.left_out + missing)}")
    return blocks


def _failing(verdict: Verdict) -> int:
    return len(verdict.attempt.failures) if verdict.attempt else 0


def _cause(verdict: Verdict) -> str:
    return verdict.repair.why if verdict.repair else verdict.cause or "every recorded call matches"


def _table(verdicts: list[Verdict], result: Result) -> str:
    rows = [["function", "status", "calls", "python"]]
    rows += [[v.function.name, v.status, str(v.calls), v.place] for v in verdicts[:MOST_ROWS]]
    if result.script:
        rows.append(["(script)", result.script.status, "", ""])
    name, status, calls = (max(len(row[k]) for row in rows) for k in range(3))
    lines = [f"{row[0]:{name}}  {row[1]:{status}}  {row[2]:>{calls}}  {row[3]}".rstrip() for row in rows]
    if len(verdicts) > MOST_ROWS:
        lines.append(f"and {len(verdicts) - MOST_ROWS} more, none worse than these; --json lists all")
    return "\n".join(lines) if len(rows) > 1 else ""


def _listed(title: str, names: list[str]) -> str:
    more = f" and {len(names) - MOST_ROWS} more" if len(names) > MOST_ROWS else ""
    return _wrapped(f"{title}: {', '.join(names[:MOST_ROWS])}{more}.")


def _wrapped(text: str) -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
