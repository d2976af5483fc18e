"""What the scripts that take a public suite's shaders through the command have in common."""

import argparse
import contextlib
import json
import lzma
import os
import re
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import known_failures

ROOT = Path(__file__).resolve().parent.parent

Case = dict[str, Any]


def set_up_suites(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Parses the options, adds `conformance`, and makes the suites' judges ready to run."""
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", metavar="FOLDER",
                        help="what holds conformance/; without it, set UMBER_SKIP_SUITES=1")
    options = parser.parse_args()
    options.conformance = options.shared.resolve() / "conformance"
    if os.environ.get("UMBER_SKIP_SUITES"):
        print("skipped, as UMBER_SKIP_SUITES asks\n0 passed, 0 failed")
        sys.exit(0)
    if not options.conformance.is_dir():
        sys.exit(f"there is no {options.conformance}; to go without it, set UMBER_SKIP_SUITES=1")
    subprocess.run([options.conformance / "setup"], check=True)
    sys.dont_write_bytecode = True
    sys.path.append(str(options.conformance))
    return options


def parse_options(parser: argparse.ArgumentParser, suites: list[str]) -> argparse.Namespace:
    """For a script that has its own check of each valid shader of these suites."""
    parser.add_argument("--command", type=Path, default=ROOT / "build/release/umber")
    parser.add_argument("--suites", nargs="+", default=suites)
    parser.add_argument("--only", default="", metavar="PATTERN", help="of the cases' names")
    parser.add_argument("--sample", type=int, metavar="N", help="a fixed sample of each suite")
    known_failures.add_record_option(parser)
    options = set_up_suites(parser)
    options.command = options.command.resolve()
    return options


def valid_cases(suite: str, options: argparse.Namespace) -> list[Case]:
    with lzma.open(options.conformance / f"suites/{suite}.jsonl.xz") as lines:
        cases = [case for case in map(json.loads, lines)
                 if case.get("valid", True) and re.search(options.only, case["name"])]
    return sorted(cases, key=lambda case: zlib.crc32(case["name"].encode()))[: options.sample]


def unpack(case: Case, folder: Path) -> None:
    for name, text in {**case.get("includes", {}), case["file"]: case["source"]}.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(errors="surrogatepass"))


@contextlib.contextmanager
def unpacked(case: Case) -> Iterator[str]:
    """A temporary folder that holds the case's files."""
    with tempfile.TemporaryDirectory() as folder:
        unpack(case, Path(folder))
        yield folder


def finish(counts: list[tuple[int, int]]) -> int:
    """Prints the totals of what passed and failed, and returns the exit status."""
    passed, failed = (sum(column) for column in zip((0, 0), *counts))
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


def check_suites(title: str, check: Callable[[Case], str], options: argparse.Namespace) -> int:
    """`check` returns what is wrong with a case, if anything. Returns the exit status."""
    counts = []
    for suite in options.suites:
        cases = valid_cases(suite, options)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = dict(zip((case["name"] for case in cases), pool.map(check, cases)))
        is_whole = not options.only and not options.sample
        counts.append(known_failures.judge(f"{suite} {title}", results, is_whole, options.record))
    return finish(counts)
