#!/usr/bin/env python3
"""Writes each shader of a public HLSL suite back as HLSL, and has the real DXC compile that."""

import argparse
import importlib
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from cases import Case, check_suites, parse_options, unpacked


def write_back(case: Case, command: Path, output_format: str) -> tuple[bytes, str]:
    """Returns the written HLSL, or nothing and the command's complaint."""
    with unpacked(case) as folder:
        arguments = [word for word in case["args"] if not re.fullmatch(r"-O\d|-WX", word)]
        result = subprocess.run(
            [command, *arguments, "-no-warnings", "--format", output_format, case["file"]],
            cwd=folder,
            capture_output=True,
        )
    if result.returncode == 1:
        return b"", f"refused: {result.stderr.decode(errors='replace')}"
    return result.stdout, f"status {result.returncode}" if result.returncode != 0 else ""


def check(case: Case, options: argparse.Namespace, judges: Any) -> str:
    """Returns what is wrong, if anything."""
    text, complaint = write_back(case, options.command, options.format)
    if complaint:
        return complaint
    # The first line of the output says how to compile it.
    words = text.decode().split("\n", 1)[0].split()
    # The judge enables 16-bit types, which the first shader models lack.
    profile = re.sub(r"_6_[01]$", "_6_2", words[words.index("-T") + 1])
    try:
        judges.validate_hlsl(text, words[-1], profile)
    except judges.Failure as failure:
        return str(failure)
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", choices=["hlsl", "hlsl-fxc"], default="hlsl")
    options = parse_options(parser, ["hlsl-real"])
    judges = importlib.import_module("judges")
    return check_suites(f"written as {options.format}", lambda case: check(case, options, judges),
                        options)


if __name__ == "__main__":
    sys.exit(main())
