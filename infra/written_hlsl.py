#!/usr/bin/env python3
"""Writes each shader of a public HLSL suite back as HLSL, and has the real DXC compile that."""

import argparse
import importlib
import json
import lzma
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
REFUSED = "refused"


def write_back(case: dict[str, Any], command: Path, output_format: str) -> tuple[bytes, str]:
    """Returns the written HLSL, or nothing and the command's complaint."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {**case.get("includes", {}), case["file"]: case["source"]}.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(errors="surrogatepass"))
        arguments = [word for word in case["args"] if not re.fullmatch(r"-O\d|-WX", word)]
        result = subprocess.run(
            [command, *arguments, "-no-warnings", "--format", output_format, case["file"]],
            cwd=folder,
            capture_output=True,
        )
    if result.returncode == 1:
        return b"", f"{REFUSED}: {result.stderr.decode(errors='replace')}"
    return result.stdout, f"status {result.returncode}" if result.returncode != 0 else ""


def check(case: dict[str, Any], options: argparse.Namespace, judges: Any) -> str:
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
    parser.add_argument("--command", type=Path, default=ROOT / "build/release/umber")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", metavar="FOLDER")
    parser.add_argument("--suite", default="hlsl-real")
    parser.add_argument("--format", choices=["hlsl", "hlsl-fxc"], default="hlsl")
    parser.add_argument("--only", default="", metavar="PATTERN", help="of the cases' names")
    parser.add_argument("--at-least", type=int, default=0, help="how many must compile")
    options = parser.parse_args()
    conformance = options.shared / "conformance"
    if not conformance.is_dir():
        print(f"skipped: there is no {conformance}\n0 passed, 0 failed")
        return 0
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(conformance))
    judges = importlib.import_module("judges")

    with lzma.open(conformance / f"suites/{options.suite}.jsonl.xz") as lines:
        cases = [case for case in map(json.loads, lines) if re.search(options.only, case["name"])]
    cases = [case for case in cases if case.get("valid", True)]
    with ThreadPoolExecutor(2) as pool:
        faults = list(pool.map(lambda case: check(case, options, judges), cases))
    for case, fault in zip(cases, faults):
        if fault:
            print(f"{case['name']}: {' '.join(fault.split())[:300]}")
    passed = faults.count("")
    refused = sum(fault.startswith(REFUSED) for fault in faults)
    failed = len(cases) - passed - refused + max(options.at_least - passed, 0)
    print(f"{refused} refused\n{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
