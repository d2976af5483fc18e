#!/usr/bin/env python3
"""Runs the public suites in ../shared/conformance, and holds each to its count in suites.tsv."""

import argparse
import csv
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "infra/suites.tsv"
# A sanitizer's finding must not look like a refusal, whose status is 1.
SANITIZER_OPTIONS = {"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}


def run_suite(conformance: Path, row: dict[str, str]) -> tuple[int, str]:
    """Returns how many cases passed (-1 if the suite did not finish), and the runner's report."""
    preset = "sanitize" if row["job"] == "sanitize" else "release"
    command = [str(conformance / "run"), str(ROOT / "build" / preset / "umber"), row["suite"]]
    command += ["--target", row["target"]]
    if row["sample"] != "all":
        command += ["--sample", row["sample"]]
    result = subprocess.run(command, env={**os.environ, **SANITIZER_OPTIONS},
                            stdout=subprocess.PIPE, text=True, errors="replace")
    counts = re.search(r"^(\d+) passed, \d+ failed\n\Z", result.stdout, re.MULTILINE)
    return int(counts[1]) if counts else -1, result.stdout


def check_row(conformance: Path, row: dict[str, str]) -> bool:
    """Whether the row's count holds. Raises the count in `row` if more cases pass."""
    passing, report = run_suite(conformance, row)
    required = int(row["passing"])
    name = f"{row['suite']} to {row['target']}, {row['sample']} cases"
    if passing < required:
        print(f"{report}FAILED {name}: {required} must pass", flush=True)
        return False
    advice = f" (was {required}; --update records it)" if passing > required else ""
    print(f"{name}: {report.splitlines()[-1]}{advice}", flush=True)
    row["passing"] = str(passing)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["run", "full", "sanitize"], help="which rows to run")
    parser.add_argument("--update", action="store_true", help="record the counts that rose")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", metavar="FOLDER")
    options = parser.parse_args()
    conformance = options.shared / "conformance"
    if not conformance.is_dir():
        print(f"skipped: there is no {conformance}\n0 passed, 0 failed")
        return 0
    subprocess.run([conformance / "setup"], check=True)

    rows = list(csv.DictReader(TABLE.read_text().splitlines(), delimiter="\t"))
    results = [check_row(conformance, row) for row in rows if row["job"] == options.job]
    if options.update:
        lines = ["\t".join(rows[0].keys()), *("\t".join(row.values()) for row in rows)]
        TABLE.write_text("\n".join(lines) + "\n")
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
