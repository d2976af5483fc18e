#!/usr/bin/env python3
"""Has the real FXC compile, at shader model 5.0, each WGSL shader that it compiles at 5.1."""

import argparse
import importlib
import subprocess
import sys
from pathlib import Path
from typing import Any

from cases import Case, check_suites, parse_options, unpacked


def complaint_about(case: Case, command: Path, flags: list[str], judges: Any) -> str:
    with unpacked(case) as folder:
        result = subprocess.run(
            [command, *case["args"], *flags, "--format", "hlsl-fxc", case["file"]],
            cwd=folder,
            capture_output=True,
        )
    if result.returncode != 0:
        return f"refused: {result.stderr.decode(errors='replace')}"
    # The first line of the output says how to compile it.
    words = result.stdout.decode().split("\n", 1)[0].split()
    try:
        judges.validate_hlsl(result.stdout, words[-1], words[words.index("-T") + 1])
    except judges.Failure as failure:
        return str(failure)
    return ""


def check(case: Case, command: Path, judges: Any) -> str:
    """Returns what is wrong, if anything."""
    complaint = complaint_about(case, command, ["--hlsl-direct3d11"], judges)
    if not complaint or "crashed or hung" in complaint:
        return complaint
    return "" if complaint_about(case, command, [], judges) else complaint


def main() -> int:
    options = parse_options(argparse.ArgumentParser(description=__doc__), ["wgsl-real"])
    judges = importlib.import_module("judges")
    return check_suites("for Direct3D 11", lambda case: check(case, options.command, judges),
                        options)


if __name__ == "__main__":
    sys.exit(main())
