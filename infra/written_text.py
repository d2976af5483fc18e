#!/usr/bin/env python3
"""Writes each shader of a public HLSL suite as text, and has an outside compiler compile that."""

import argparse
import importlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from cases import Case, check_suites, parse_options, unpacked

STAGES = {"vs": "vertex", "ps": "fragment", "cs": "compute"}
# The message must point into the source.
NO_EQUIVALENT = re.compile(r"refused: .*:\d+:\d+: error: .*has no equivalent in")


def write_back(case: Case, command: Path, output_format: str) -> tuple[bytes, str]:
    """Returns the written text, or nothing and the command's complaint."""
    with unpacked(case) as folder:
        arguments = [word for word in case["args"] if not re.fullmatch(r"-O\d|-WX", word)]
        if not case["file"].endswith(".wgsl"):
            arguments.append("-no-warnings")
        result = subprocess.run(
            [command, *arguments, "--format", output_format, case["file"]],
            cwd=folder,
            capture_output=True,
        )
    if result.returncode == 1:
        return b"", f"refused: {result.stderr.decode(errors='replace')}"
    return result.stdout, f"status {result.returncode}" if result.returncode != 0 else ""


def stage_of(case: Case) -> str:
    return STAGES[case["args"][case["args"].index("-T") + 1][:2]]


def judge_hlsl(text: bytes, _case: Case) -> None:
    # The first line of the output says how to compile it.
    words = text.decode().split("\n", 1)[0].split()
    # The judge enables 16-bit types, which the first shader models lack.
    profile = re.sub(r"_6_[01]$", "_6_2", words[words.index("-T") + 1])
    importlib.import_module("judges").validate_hlsl(text, words[-1], profile)


def judge_msl(text: bytes, case: Case) -> None:
    # The stand-in has no function constants, so each takes its default.
    constants = rb"constant .*\[\[function_constant.*|is_function_constant_defined.* : "
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out.msl")
        path.write_bytes(re.sub(constants, b"", text))
        importlib.import_module("msl_judge").check(path, stage_of(case))


def judge_glsl(text: bytes, case: Case) -> None:
    judge = importlib.import_module("glsl_judge")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"out.{judge.STAGES[stage_of(case)][0]}")
        path.write_bytes(text)
        glslang = [str(judge.CACHE / "conda/bin/glslang"), "--quiet", "-l", path.name]
        importlib.import_module("tool").run("glslang", glslang, path.parent)


# Each raises the suites' Failure if the text is not valid.
JUDGES: dict[str, Callable[[bytes, Case], None]] = {
    "hlsl": judge_hlsl,
    "hlsl-fxc": judge_hlsl,
    "msl": judge_msl,
    "glsl": judge_glsl,
}


def check(case: Case, options: argparse.Namespace, refusals: list[str]) -> str:
    """Returns what is wrong, if anything."""
    text, complaint = write_back(case, options.command, options.format)
    if options.most_refused and NO_EQUIVALENT.match(complaint):
        refusals.append(complaint.split("error: ")[1].split("\n")[0])
        return ""
    if complaint:
        return complaint
    try:
        JUDGES[options.format](text, case)
    except importlib.import_module("judges").Failure as failure:
        return str(failure)
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", choices=JUDGES, default="hlsl")
    parser.add_argument("--most-refused", type=int, default=0, metavar="N",
                        help="how many cases may be refused as having no equivalent in the format")
    options = parse_options(parser, ["hlsl-real"])
    refusals: list[str] = []
    status = check_suites(f"written as {options.format}",
                          lambda case: check(case, options, refusals), options)
    for reason in sorted(set(refusals)):
        print(f"{refusals.count(reason)} of those that pass were refused: {reason}")
    if len(refusals) > options.most_refused:
        print(f"{len(refusals)} refusals are more than {options.most_refused}\n0 passed, 1 failed")
        return 1
    return status


if __name__ == "__main__":
    sys.exit(main())
