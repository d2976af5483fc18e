#!/usr/bin/env python3
"""Runs the random programs, and HLSL's runtime tests, as MSL on the suites' stand-in for Metal."""

import argparse
import base64
import importlib
import os
import re
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import known_failures
from cases import ROOT, Case, finish, parse_options, unpacked, valid_cases
from written_text import NO_EQUIVALENT, write_back

# The stand-in only compiles these, or lacks them.
CANNOT_RUN = re.compile(rb"\b(simd|quad)_|_simdgroup|\[\[texture|descriptor<|function_constant")


def random_case(path: Path, optimizes: bool) -> Case:
    uniform, before, after = (line.split() for line in Path(f"{path}.words").read_text().splitlines())

    def buffer(kind: str, binding: int, words: list[str]) -> Case:
        data = b"".join(struct.pack("<I", int(word.rstrip("f"))) for word in words)
        return {"kind": kind, "binding": binding, "data": base64.b64encode(data)}

    expect = []
    for position, word in enumerate(after):
        bits = int(word.rstrip("f"))
        # As a float, a zero may have either sign.
        value = struct.unpack("<f", struct.pack("<I", bits))[0] if word.endswith("f") else bits
        expect.append([4 * position, "f32" if word.endswith("f") else "u32", value, value])
    arguments = ["-spirv", "-T", "cs_6_0"] if path.suffix == ".hlsl" else []
    return {
        "name": path.name + (" optimized" if optimizes else ""),
        "file": path.name,
        "source": path.read_text(),
        "args": arguments + (["--optimize"] if optimizes else []),
        "dispatch": [[1, 1, 1]],
        "buffers": [buffer("uniform", 0, uniform), {**buffer("storage", 1, before), "expect": expect}],
    }


def random_cases(options: argparse.Namespace) -> list[Case]:
    with tempfile.TemporaryDirectory() as folder:
        settings = {"UMBER_RANDOM_SAVE": folder, "UMBER_RANDOM_SEED": str(options.seed),
                    "UMBER_RANDOM_COUNT": str(options.count)}
        subprocess.run([options.tests, "--gtest_filter=Random*"], env={**os.environ, **settings},
                       check=True, stdout=subprocess.DEVNULL)
        return [random_case(path, optimizes) for path in sorted(Path(folder).glob("*sl"))
                for optimizes in (False, True)]


def workgroup_size(case: Case, command: Path) -> list[int]:
    with unpacked(case) as folder:
        subprocess.run([command, *case["args"], "--format", "spirv", "-o", "out.spv", case["file"]],
                       cwd=folder, check=True, capture_output=True)
        lines = importlib.import_module("interface").describe(Path(folder, "out.spv").read_bytes())
    return next([int(word) for word in line.split()[1:]] for line in lines
                if line.startswith("workgroup "))


def run(case: Case, command: Path, may_skip: bool) -> str | None:
    """Returns what is wrong, if anything, or None if the case cannot run."""
    text, complaint = write_back(case, command, "msl")
    if may_skip and (NO_EQUIVALENT.match(complaint) or CANNOT_RUN.search(text)):
        return None
    if complaint:
        return complaint
    # Metal has push constants in a buffer like any other, which comes last.
    buffers = [{**each, "kind": "uniform", "set": sys.maxsize} if each["kind"] == "push" else each
               for each in case["buffers"]]
    judge = importlib.import_module("msl_judge")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out.msl")
        path.write_bytes(text)
        try:
            judge.execute(path, judge.check(path, "compute"), workgroup_size(case, command),
                          {**case, "buffers": buffers})
        except importlib.import_module("judges").Failure as failure:
            return str(failure)
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", type=Path, default=ROOT / "build/release/umber_tests")
    parser.add_argument("--seed", type=int, default=0, help="the first random program's")
    parser.add_argument("--count", type=int, default=100, help="of seeds")
    options = parse_options(parser, ["random", "hlsl-execution"])
    counts = []
    for suite in options.suites:
        is_random = suite == "random"
        cases = random_cases(options) if is_random else valid_cases(suite, options)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            outcomes = list(pool.map(lambda case: run(case, options.command, not is_random), cases))
        results = {case["name"]: why for case, why in zip(cases, outcomes) if why is not None}
        print(f"{suite}: {len(cases) - len(results)} cases cannot run")
        is_whole = not options.only and not options.sample
        counts.append(known_failures.judge(f"{suite} run as msl", results, is_whole, options.record))
    return finish(counts)


if __name__ == "__main__":
    sys.exit(main())
