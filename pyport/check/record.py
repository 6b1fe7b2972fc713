"""Run an Octave driver in a temporary copy, and record a sample of its calls."""

import os
import re
from pathlib import Path
from typing import Any

from pyport.check import instrument
from pyport.check.recording import Call, Function, Recording
from pyport.parity import binary, mfile, scripts, sources
from pyport.parity.errors import OctaveError
from pyport.parity.session import Session
from pyport.parity.staging import Stage

HELPERS = Path(__file__).parent / "octave"
_NUMBER = re.compile(r"(?<![\w.])(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?")
_SOLVING = re.compile(r"\\|\b(inv|pinv|det|polyfit|linsolve|mldivide)\b")
_SEEDING = re.compile(r"""\brand\w*\s*\(\s*['"](seed|state|twister)['"]\s*,|\brng\b""")


class Coursework:
    """A driver, and the plan for a copy of all that it needs under `root`."""

    def __init__(self, driver: Path, root: Path) -> None:
        self.driver = driver
        self.stage = Stage(root)
        self.files = self.stage.add_octave(driver)

    def relative(self, file: Path) -> str:
        """Name a file from the driver's folder."""
        return Path(os.path.relpath(file, self.driver.parent)).as_posix()

    def fingerprints(self) -> dict[str, str]:
        """Return a digest of the code that might run, and of the data files that it might read."""
        read = [mfile.read(file) for file in self.files]
        names = {name for source in read for name in source.names}
        strings = [text for source in read for text in source.strings]
        data = sources.might_read(self.stage.originals.values(), strings, names)
        return sources.fingerprints([*self.files, *map(Path, data)])

    def function_files(self) -> set[str]:
        """Return the names of the function files in and below the driver's folder."""
        files = [file for file in self.stage.originals.values() if file.endswith(".m")]
        own = [
            file
            for file in files
            if file.startswith(f"{self.driver.parent}{os.sep}") and mfile.is_function(file)
        ]
        return {os.path.basename(file)[:-2] for file in own if file != str(self.driver)}


def record(work: Coursework, session: Session, timeout: float, watches: bool) -> Recording:
    """Run the driver. With `watches`, also keep its output, variables and figures."""
    digests = work.fingerprints()
    functions, ids = _functions(work)
    work.stage.copy()
    scripts.prepare(
        work.stage,
        work.files,
        lambda file, source: instrument.instrumented(source, ids[file], file == work.driver),
    )
    answer: dict[str, Any] = {}
    stopped = ""
    try:
        answer = scripts.run_staged(session, work.stage, work.driver, [], timeout, watches)
    except OctaveError as error:
        if not work.stage.log.exists():
            raise
        stopped = f"{error}{' (allow more with --timeout)' * isinstance(error, TimeoutError)}"

    entered, line, running = _read_log(work.stage.log, functions)
    if stopped:
        stopped += f", in {functions[running - 1].name}" * bool(
            running
        ) + f", at {work.driver.name} line {line}" * bool(line)
    called = [functions[number - 1] for number in entered]
    idle = work.function_files() | {function.name for function in functions}
    never_called = sorted(idle - {function.name for function in called}, key=str.lower)
    script = {
        part: answer[part] for part in ("printed", "variables", "figures", "random") if answer and watches
    }
    return Recording(digests, called, never_called, answer.get("error", stopped), script)


def _functions(work: Coursework) -> tuple[list[Function], dict[Path, dict[int, int]]]:
    """Describe every function that might run, and number them from 1 by their offsets in their files."""
    functions: list[Function] = []
    ids: dict[Path, dict[int, int]] = {}
    for file in work.files:
        source, ids[file] = mfile.read(file), {}
        for index, found in enumerate(source.functions):
            is_main = index == 0 and not source.is_script
            if is_main and file == work.driver:
                continue
            code = instrument.body(source, found)
            text = source.text[found.body : found.end]
            words = {*mfile.NAME.findall(code), *_NUMBER.findall(code)}
            words |= {"<seeds>"} if _SEEDING.search(text) else set()
            words |= {"<solves>"} if _SOLVING.search(code) else set()
            words |= {"<nested>"} if found.nested else set()
            name = file.stem if is_main else found.name
            functions.append(
                Function(name, work.relative(file), found.inputs, found.outputs, sorted(words), [])
            )
            ids[file][found.start] = len(functions)
    return functions, ids


def _read_log(log: Path, functions: list[Function]) -> tuple[list[int], int, int]:
    """Fill in the calls. Return the functions entered, the driver's last line, and any function still running."""
    entered: dict[int, None] = {}
    line, running = 0, []
    for _, entry in binary.read(log) if log.exists() else []:
        if "line" in entry:
            line, running = int(entry["line"].item()), []
        elif "entered" in entry:
            running.append(int(entry["entered"].item()))
            entered[running[-1]] = None
            functions[running[-1] - 1].sampled |= bool(entry["skip"].item())
        else:
            running = running[:-1]
            arguments, outputs = list(entry["arguments"].flat), list(entry["outputs"].flat)
            counts = int(entry["nargout"].item()), int(entry["number"].item())
            call = Call(
                arguments, outputs, *counts, entry["draws"].item(), entry["seconds"].item(), entry["globals"]
            )
            functions[int(entry["id"].item()) - 1].calls.append(call)

    called = [functions[number - 1] for number in entered]
    for function in called:
        function.calls.sort(key=lambda call: call.number)
        reached = [function]
        for current in reached:
            reached += [
                other
                for other in called
                if other.name in current.words and not any(other is r for r in reached)
            ]
        function.reaches = sorted({word for other in reached for word in other.words})
    return list(entered), line, running[-1] if running else 0
