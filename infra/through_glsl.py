#!/usr/bin/env python3
"""Takes the real shaders' SPIR-V to GLSL with SPIRV-Cross, and back to SPIR-V with glslang.

Many engines do the first step. It breaks on names and shapes that a validator accepts.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from cases import Case, check_suites, parse_options, unpacked

# glslang's names for the stages, by the profile's prefix or by WGSL's name.
STAGES = {"vs": "vert", "ps": "frag", "cs": "comp", "gs": "geom", "hs": "tesc", "ds": "tese",
          "ms": "mesh", "as": "task", "vertex": "vert", "fragment": "frag", "compute": "comp"}
RAY_STAGES = {"RayGeneration": "rgen", "Intersection": "rint", "AnyHit": "rahit",
              "ClosestHit": "rchit", "Miss": "rmiss", "Callable": "rcall"}


class Refusal(Exception):
    """A program failed."""


def run(folder: str, *command: str | Path) -> str:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        raise Refusal(f"{Path(command[0]).name}: {result.stderr}{result.stdout}")
    return result.stdout


def entry_points(case: Case, folder: str) -> list[tuple[list[str], str]]:
    """For each, the arguments that make SPIRV-Cross choose it, and its stage."""
    profile = re.search(r"\b([a-z]+)_6_\d", " ".join(case["args"]).replace("-T", " "))
    if stage := STAGES.get(profile[1] if profile else case["stage"]):
        return [([], stage)]
    found = re.findall(r'OpEntryPoint (\w+?)(?:KHR|NV) \S+ "(.*?)"',
                       run(folder, "spirv-dis", "out.spv"))
    return [(["--entry", name], RAY_STAGES[model]) for model, name in found]


def round_trip(case: Case, folder: str, translate: list[str | Path]) -> None:
    run(folder, *translate, case["file"], "-o", "out.spv")
    for choice, stage in entry_points(case, folder):
        run(folder, "spirv-cross", "out.spv", "--vulkan-semantics", "--version", "460", *choice,
            "--output", f"out.{stage}")
        run(folder, "glslangValidator", "--quiet", "--target-env", "vulkan1.3", f"out.{stage}",
            "-o", "back.spv")


def check(case: Case, command: Path) -> str:
    """Returns what is wrong, if anything."""
    arguments = [word for word in case["args"] if not re.fullmatch(r"-O[0-3d]|-WX", word)]
    # Only unoptimized HLSL keeps its functions and variables, and so their names.
    levels = [[]] if case["file"].endswith(".wgsl") else [["-spirv"], ["-spirv", "-O1experimental"]]
    with unpacked(case) as folder:
        for level in levels:
            try:
                round_trip(case, folder, [command, *arguments, *level])
            except Refusal as refusal:
                return f"{' '.join(level[1:])} {refusal}"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    options = parse_options(parser, ["hlsl-real", "hlsl-engines", "wgsl-real"])
    return check_suites("through GLSL", lambda case: check(case, options.command), options)


if __name__ == "__main__":
    sys.exit(main())
