"""The benchmark set, and what a command costs."""

import csv
import json
import lzma
import os
import re
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
UMBER = ROOT / "build/package/umber"
SHARED = Path(os.environ.get("UMBER_SHARED", ROOT.parent / "shared"))

Command = Sequence[str | Path]


@dataclass
class Case:
    name: str
    folder: Path
    file: str
    arguments: list[str]
    peers: dict[str, dict[str, str]]  # Each one's row of stored figures.

    def command(self, output_format: str) -> list[str | Path]:
        return [UMBER, *self.arguments, "--format", output_format, "-o", "out", self.file]

    def option(self, name: str) -> str:
        return self.arguments[self.arguments.index(name) + 1]


def write_files(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def unpack_set(job: str, scratch: Path, suite: str = "", share_folder: bool = False) -> list[Case]:
    """`job` is the input's language and the output's format, as in `wgsl-spirv`."""
    peers: dict[str, dict[str, dict[str, str]]] = {}
    with open(SHARED / "bench/peers.tsv") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if row["job"] == job:
                peers.setdefault(row["case"], {})[row["peer"]] = row
    cases = []
    suite = suite or f"{job[:4]}-real"
    with lzma.open(SHARED / f"conformance/suites/{suite}.jsonl.xz") as lines:
        for case in (each for each in map(json.loads, lines) if each["name"] in peers):
            folder = scratch if share_folder else scratch / re.sub(r"\W+", "-", case["name"])
            write_files(folder, {**case.get("includes", {}), case["file"]: case["source"]})
            arguments = [word for word in case["args"] if not re.fullmatch(r"-O[0-3d]", word)]
            cases.append(Case(case["name"], folder, case["file"], arguments, peers[case["name"]]))
    return cases


def run(command: Command, folder: Path = ROOT) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, errors="replace", check=True
    )


def instructions(command: Command, folder: Path = ROOT) -> int:
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]
    counts = re.findall(r"I\s+refs:\s+([\d,]+)", run([*counter, *command], folder).stderr)
    return int(counts[-1].replace(",", ""))


def seconds(commands: Sequence[Command], folder: Path, runs: int = 15) -> list[float]:
    """Each command's best time by the wall clock. They take turns, and so share any noise."""

    def once(command: Command) -> float:
        start = time.perf_counter()
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    rounds = [[once(command) for command in commands] for _ in range(runs)]
    return [min(times) for times in zip(*rounds)]


def peak_kilobytes(command: Command, folder: Path = ROOT) -> int:
    return int(run(["/usr/bin/time", "--format=%M", *command], folder).stderr.split()[-1])


def seconds_in_process(arguments: list[str], folder: Path) -> float:
    """Umber's time for one command line, from a batch that repeats it."""
    repeats = 50
    (folder / "list").write_text((" ".join(f'"{word}"' for word in arguments) + "\n") * repeats)
    (folder / "empty").write_text("")
    batch: list[str | Path] = [UMBER, "batch", "--jobs", "1"]
    whole, empty = seconds([[*batch, "list"], [*batch, "empty"]], folder, runs=3)
    return (whole - empty) / repeats
