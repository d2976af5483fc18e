#!/usr/bin/env python3
"""Checks that the lines of a batch, which share a cache, give what separate runs give."""

import argparse
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cases import Case, finish, parse_options, unpack, valid_cases

# Each shader runs with each of these. The second time, the cache has seen all of it.
VARIANTS: list[list[str]] = [[], [], ["-Od", "-Zi", "-DNDEBUG"], ["-Zpr", "-no-warnings"]]


def words_of(case: Case, folder: str) -> list[str]:
    """The case's arguments, for a run from the folder above its own."""
    words = ["-spirv", f"{folder}/{case['file']}"]
    for previous, word in itertools.pairwise(["", *case["args"]]):
        words.append(f"{folder}/{word}" if previous == "-I" else
                     re.sub("^-I(?=.)", f"-I{folder}/", word))
    return words


def take(path: Path) -> bytes | None:
    """The file's bytes, if it is there. It is then removed."""
    contents = path.read_bytes() if path.exists() else None
    path.unlink(missing_ok=True)
    return contents


def check_suite(suite: str, options: argparse.Namespace, root: Path) -> tuple[int, int]:
    lines: list[list[str]] = []
    for number, case in enumerate(valid_cases(suite, options)):
        unpack(case, root / str(number))
        lines += [words_of(case, str(number)) + variant + ["-Fo", f"{number}.{i}.spv"]
                  for i, variant in enumerate(VARIANTS)]
    random.Random(0).shuffle(lines)

    def run(words: list[str]) -> bytes:
        return subprocess.run([options.command, *words], cwd=root, capture_output=True).stderr

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        messages = b"".join(pool.map(run, lines))
    outputs = [take(root / words[-1]) for words in lines]

    (root / "list").write_text("".join('"' + '" "'.join(words) + '"\n' for words in lines))
    batch_messages = re.sub(rb"(?m)^list: error: line \d+ failed\n", b"", run(["batch", "list"]))
    problems = [f"the output differs for {' '.join(words)}"
                for words, output in zip(lines, outputs) if take(root / words[-1]) != output]
    pairs = itertools.zip_longest(messages.splitlines(), batch_messages.splitlines())
    if difference := next((pair for pair in pairs if pair[0] != pair[1]), None):
        problems.append(f"the diagnostics first differ at {difference}")
    translated = sum(output is not None for output in outputs)
    print(*problems, f"{suite}: {translated} of {len(lines)} lines have output", sep="\n")
    return translated, len(problems)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    options = parse_options(parser, ["hlsl-real", "hlsl-engines", "hlsl-translate"])
    counts = []
    for suite in options.suites:
        with tempfile.TemporaryDirectory() as root:
            counts.append(check_suite(suite, options, Path(root)))
    return finish(counts)


if __name__ == "__main__":
    sys.exit(main())
