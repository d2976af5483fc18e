"""What the scripts that take a public suite's shaders through the command have in common."""

import argparse
import contextlib
import json
import lzma
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

Case = dict[str, Any]


def parse_options(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Adds the common options, and `conformance`. Exits with success if there are no suites."""
    parser.add_argument("--command", type=Path, default=ROOT / "build/release/umber")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", metavar="FOLDER")
    parser.add_argument("--only", default="", metavar="PATTERN", help="of the cases' names")
    options = parser.parse_args()
    options.command = options.command.resolve()
    options.conformance = options.shared / "conformance"
    if not options.conformance.is_dir():
        print(f"skipped: there is no {options.conformance}\n0 passed, 0 failed")
        sys.exit(0)
    return options


def valid_cases(suite: str, options: argparse.Namespace) -> list[Case]:
    with lzma.open(options.conformance / f"suites/{suite}.jsonl.xz") as lines:
        cases = [case for case in map(json.loads, lines) if re.search(options.only, case["name"])]
    return [case for case in cases if case.get("valid", True)]


@contextlib.contextmanager
def unpacked(case: Case) -> Iterator[str]:
    """A temporary folder that holds the case's files."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {**case.get("includes", {}), case["file"]: case["source"]}.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(errors="surrogatepass"))
        yield folder


def find_faults(cases: list[Case], check: Callable[[Case], str]) -> list[str]:
    """Prints and returns what `check` finds wrong with each case, which is empty if it passes."""
    with ThreadPoolExecutor(2) as pool:
        faults = list(pool.map(check, cases))
    for case, fault in zip(cases, faults):
        if fault:
            print(f"{case['name']}: {' '.join(fault.split())[:300]}")
    return faults
