#!/usr/bin/env python3
"""Measures how many lines of an expectation file one added statement changes, in real shaders."""

import argparse
import json
import re
import statistics
import subprocess
import sys
from pathlib import Path

from cases import Case, parse_options, unpacked, valid_cases

# A whole line that changes a variable, so that the shader is likely to be valid without it.
ASSIGNMENT = re.compile(r"^[ \t]+[\w.\[\]]+ *[-+*]?= [^;\n]*;[ \t\r]*\n", re.MULTILINE)
SUFFIXES = {"spvasm": "spvasm", "hlsl": "dxc.hlsl"}


def settings_for(case: Case, output_format: str) -> str:
    flags, folders = [], []
    words = iter(case.get("args", []))
    for word in words:
        if word.startswith("-I"):
            folders.append(word[2:].strip() or next(words))
        else:
            flags.append(word)
    return json.dumps({"flags": flags, "include": folders, "formats": [output_format],
                       "hlsl_extensions": list({Path(case["file"]).suffix} - {".wgsl"}),
                       "allow_errors": False})


def count_changed_lines(old: Path, new: bytes) -> int:
    diff = subprocess.run(["diff", old, "-"], input=new, capture_output=True).stdout
    return len(re.findall(rb"^[<>]", diff, re.MULTILINE))


def measure(case: Case, command: Path, output_format: str) -> tuple[int, int] | None:
    """The sizes of the diff in the writer's numbering and in the pinned one, if there is a diff."""
    statements = list(ASSIGNMENT.finditer(case["source"]))
    if not statements:
        return None
    begin, end = statements[len(statements) // 2].span()
    with unpacked(case) as folder:
        Path(folder, "umber-test.json").write_text(settings_for(case, output_format))
        shader = Path(folder, case["file"])
        pinned = Path(f"{shader}.expected.{SUFFIXES[output_format]}")

        def pin(source: str) -> bytes:
            shader.write_bytes(source.encode(errors="surrogatepass"))
            run = subprocess.run([command, "test", "--update", shader], capture_output=True)
            return pinned.read_bytes() if run.returncode == 0 and pinned.exists() else b""

        old = Path(folder, "old")
        old.write_bytes(before := pin(case["source"][:begin] + case["source"][end:]))
        kept = pin(case["source"])
        pinned.unlink(missing_ok=True)
        fresh = pin(case["source"])
        if not before or not fresh or before == fresh:
            return None
        return count_changed_lines(old, fresh), count_changed_lines(old, kept)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", choices=SUFFIXES, default="spvasm")
    options = parse_options(parser, ["wgsl-real", "hlsl-real", "hlsl-engines"])
    for suite in options.suites:
        cases = valid_cases(suite, options)
        sizes = [size for case in cases if (size := measure(case, options.command, options.format))]
        if not sizes:
            sys.exit(f"{suite}: no shader could be measured")
        fresh, kept = (statistics.median(column) for column in zip(*sizes))
        print(f"{suite}: {len(sizes)} of {len(cases)} shaders; the median diff has {fresh:g} lines "
              f"when renumbered, and {kept:g} as pinned")
    return 0


if __name__ == "__main__":
    sys.exit(main())
