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
        names = {name for file in self.files for name in mfile.read(file).names}
        strings = {
            text.replace("\\", "/").split("/")[-1] for file in self.files for text in mfile.read(file).strings
        }
        starts = tuple(start for text in strings if (start := re.split(r"[%*]", text)[0]))
        ends = tuple(text.rpartition("*")[2] for text in strings if "*." in text)
        data = [
            file
            for file in self.stage.originals.values()
            if file.suffix not in (".m", ".py", ".toml") and not _is_ours(file)
            if file.stem in names
            or file.name.endswith(ends)
            or any(len(s) > 2 and file.name.startswith(s) for s in starts)
            or file.name in strings
        ]
        return sources.fingerprints([*self.files, *data])


def _is_ours(file: Path) -> bool:
    return file.name == "recording.json" or file.match("arrays/pyport-*.npy")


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
    idle = [function.name for function in functions] + [
        file.stem
        for file in work.stage.originals.values()
        if file.suffix == ".m" and file.is_relative_to(work.driver.parent) and file not in work.files
        if not mfile.read(file).is_script
    ]
    never_called = sorted(set(idle) - {function.name for function in called}, key=str.lower)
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
