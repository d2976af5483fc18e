#!/usr/bin/env python3
"""Has a current spirv-val judge what the fuzzers' corpora translate to.

The fuzzers link the system's SPIRV-Tools, which may be years old. Run tools/fuzz/run first.
"""

import argparse
import importlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from cases import ROOT, finish, set_up_suites

BUILD = ROOT / "build/fuzz"
MODULES = BUILD / "modules"
# By SPIR-V's minor version: the oldest Vulkan that takes it.
ENVIRONMENTS = ["vulkan1.0", "vulkan1.1", "vulkan1.1", "vulkan1.1", "vulkan1.1spv1.4", "vulkan1.2",
                "vulkan1.3"]


def check(module: Path, judges: Any) -> bool:
    """The fuzzer writes NAME.spv, its source as NAME.source, and its rules as NAME.flags."""
    flags = module.with_suffix(".flags").read_text().split()
    if "--target-env" not in flags:
        flags += ["--target-env", ENVIRONMENTS[module.read_bytes()[5]]]
    try:
        judges.validate_spirv(module, flags)
    except judges.Failure as failure:
        print(f"{module.with_suffix('.source')}: {' '.join(str(failure).split())[:300]}")
        return False
    return True


def main() -> int:
    set_up_suites(argparse.ArgumentParser(description=__doc__))
    judges = importlib.import_module("judges")
    shutil.rmtree(MODULES, ignore_errors=True)
    MODULES.mkdir()

    def replay(fuzzer: str) -> None:
        subprocess.run([BUILD / f"fuzz_{fuzzer}", "-runs=0", "-verbosity=0",
                        f"-artifact_prefix={BUILD}/{fuzzer}-", BUILD / "corpus" / fuzzer],
                       env={**os.environ, "UMBER_FUZZ_MODULES": str(MODULES)}, check=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(replay, ["wgsl", "hlsl"]))
        results = list(pool.map(lambda path: check(path, judges), sorted(MODULES.glob("*.spv"))))
    return finish([(results.count(True), results.count(False))])


if __name__ == "__main__":
    sys.exit(main())
