#!/usr/bin/env python3
"""Runs each language's linters on the project's files."""

import argparse
import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/debug"  # It joins each folder's files, which saves clang-tidy most time.
INCLUDE_ROOTS = [ROOT / "include", ROOT / "src", ROOT]
# Outside the checkout, so that a fresh clone reuses it.
TIDY_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "umber/clang-tidy"
TIDY = ["clang-tidy", "--quiet", "--extra-arg=-Wno-unknown-warning-option"]

LINTERS = [
    (["clang-format", "--dry-run", "--Werror"], {".cc", ".h"}),
    (["shellcheck", "--external-sources"], {".sh"}),
    (["flake8", "--max-line-length=100"], {".py"}),
    (["mypy", "--strict", "--no-error-summary", "--cache-dir=build/mypy"], {".py"}),
]


def project_files(paths: list[str]) -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths]
    names = subprocess.check_output(command, text=True).split("\0")
    return [Path(name) for name in names if Path(name).is_file()]


def language(path: Path) -> str:
    """The file's suffix, or for a script without one, the suffix that its first line implies."""
    if path.suffix:
        return path.suffix
    first_line = path.read_bytes().partition(b"\n")[0]
    if not first_line.startswith(b"#!"):
        return ""
    return ".py" if b"python" in first_line else ".sh"


def passes(command: list[str]) -> bool:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        print(f"{result.stdout}{result.stderr}FAILED {command[0]}", flush=True)
    return result.returncode == 0


@functools.cache
def direct_includes(path: Path) -> list[Path]:
    names = re.findall(r'^\s*#\s*include "(.+?)"', path.read_text(errors="replace"), re.MULTILINE)
    candidates = [root / name for name in names for root in [path.parent, *INCLUDE_ROOTS]]
    return [candidate for candidate in candidates if candidate.is_file()]


def with_includes(source: Path) -> list[Path]:
    found = [source]
    for path in found:
        found.extend(header for header in direct_includes(path) if header not in found)
    return found


def tidy_passes(source: Path, settings: str) -> bool:
    """Skips a file that passed before with the same text, headers and settings."""
    key = hashlib.sha256(settings.replace(str(ROOT), "").encode())
    for path in with_includes(source):
        key.update(hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).digest())
    stamp = TIDY_CACHE / key.hexdigest()
    if not stamp.exists() and passes([*TIDY, "-p", str(BUILD), str(source)]):
        stamp.touch()
    return stamp.exists()


def run_tidy(files: list[Path]) -> list[bool]:
    subprocess.run(["cmake", "--preset", "debug"], check=True, stdout=subprocess.DEVNULL)
    TIDY_CACHE.mkdir(parents=True, exist_ok=True)
    version = re.findall(r"version \S+", subprocess.check_output([TIDY[0], "--version"], text=True))
    common = f"{version} {TIDY} {(ROOT / '.clang-tidy').read_text()}"
    database = json.loads((BUILD / "compile_commands.json").read_text())
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in database}
    chosen = {ROOT / path for path in files if path.suffix == ".cc"}
    sources = [source for source in commands if not chosen.isdisjoint(with_includes(source))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        settings = [common + commands[source] for source in sources]
        return list(pool.map(tidy_passes, sources, settings))


def web_passes() -> bool:
    """The type checker needs the built package, so infra/test-web runs that."""
    return passes(["web/install-tools"]) and passes(["npm", "--prefix", "web", "run", "lint"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="from the root of the checkout; by default, all")
    paths = parser.parse_args().paths
    os.chdir(ROOT)
    files = project_files(paths)

    results = []
    for command, languages in LINTERS:
        if chosen := [str(path) for path in files if language(path) in languages]:
            results.append(passes([*command, *chosen]))
    if any(path.parts[0] == "web" for path in files):
        results.append(web_passes())
    results += run_tidy(files)
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
