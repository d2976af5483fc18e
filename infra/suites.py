#!/usr/bin/env python3
"""Runs the public suites that suites.tsv lists, and holds each to its known failures."""

import argparse
import csv
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import known_failures
from cases import ROOT, finish, set_up_suites

# A sanitizer's finding must not look like a refusal, whose status is 1.
SANITIZER_OPTIONS = {"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}


def run_suite(row: dict[str, str], options: argparse.Namespace) -> dict[str, str]:
    """Returns why each case failed, which is empty for one that passed."""
    runner, size = options.conformance / "run", row[options.job]
    cases = runpy.run_path(str(runner))["select"](argparse.Namespace(
        suites=[row["suite"]], target=row["target"], only="",
        sample=None if size == "all" else int(size)))

    # A failed case keeps its files and commands here.
    flags = [] if row["flag"] == "-" else [row["flag"]]
    folder = ROOT / "build/suites" / "-".join(
        [options.job, row["suite"], row["target"], *flags, row["through"]])
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    chosen = folder / "cases.jsonl"
    chosen.write_text("".join(
        json.dumps({**case, "args": case.get("args", []) + flags}) + "\n" for case in cases))
    command, environment = options.command, {**os.environ, **SANITIZER_OPTIONS}
    if row["through"] != "command":
        # The library beside the command, by its current interfaces or by the `legacy` ones.
        command = options.conformance / "through-dxcompiler"
        environment["DXCOMPILER"] = str(options.command.resolve().with_name("libdxcompiler.so"))
        environment["DXCOMPILER_API"] = row["through"]
    report = subprocess.run(
        [runner, command, chosen, "--target", row["target"], "--failures", folder,
         "--jobs", str(os.cpu_count())],
        env=environment, stdout=subprocess.PIPE, text=True, errors="replace").stdout
    chosen.unlink()
    totals = re.search(r"^\d+ passed, \d+ failed(?:, (\d+) skipped)?\n\Z", report, re.MULTILINE)
    if not totals:
        sys.exit(f"{report}the runner did not finish {row['suite']}")

    results = {case["name"]: "" for case in cases}
    # The runner counts the cases that are refused as having no equivalent, but does not name them.
    if refused := int(totals[1] or 0):
        reasons = re.findall(r"^.* x skipped, .*", report, re.MULTILINE)
        print(*reasons, f"{refused} refused", sep="\n")
    if refused > int(row["most_refused"]):
        results["the refusals"] = f"more than {row['most_refused']} cases were refused"
    for line in (folder / "failed.txt").read_text(errors="replace").split("\n")[:-1]:
        name, _, why = line.partition("\t")
        results[name] = why or "failed"
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["run", "full", "sanitize"], help="a column of suites.tsv")
    parser.add_argument("only", nargs="?", default="",
                        help="a pattern for 'SUITE to TARGET FLAG THROUGH'")
    parser.add_argument("--command", type=Path, help="by default, the job's build of umber")
    known_failures.add_record_option(parser)
    options = set_up_suites(parser)
    preset = "sanitize" if options.job == "sanitize" else "release"
    options.command = options.command or ROOT / "build" / preset / "umber"

    counts = []
    for row in csv.DictReader((ROOT / "infra/suites.tsv").read_text().splitlines(), delimiter="\t"):
        check = f"{row['suite']} to {row['target']}"
        name = f"{check} {row['flag']} {row['through']}"
        # No other flag changes a result, nor does the library, so the known failures are the same.
        if row["flag"].startswith("--workarounds"):
            check += " with workarounds"
        if row[options.job] != "-" and re.search(options.only, name):
            is_whole = row[options.job] == "all"
            results = run_suite(row, options)
            counts.append(known_failures.judge(check, results, is_whole, options.record))
    if any(failed for _, failed in counts):
        print("build/suites/ has the files and commands of the cases that failed")
    return finish(counts)


if __name__ == "__main__":
    sys.exit(main())
