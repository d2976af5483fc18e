#!/usr/bin/env python3
"""Runs random programs, vertex formats and HLSL's runtime tests on the stand-in for Metal."""

import argparse
import base64
import importlib
import json
import os
import re
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import known_failures
from cases import ROOT, Case, finish, parse_options, valid_cases
from written_text import NO_EQUIVALENT, write_back

# The stand-in only compiles these, or lacks them.
CANNOT_RUN = re.compile(rb"\b(simd|quad)_|_simdgroup|\[\[texture|descriptor<|function_constant")
# The scalars of vertex formats, as `struct` spells them.
VERTEX_SCALARS = {"uint8": "B", "sint8": "b", "unorm8": "B", "snorm8": "b",
                  "uint16": "H", "sint16": "h", "unorm16": "H", "snorm16": "h", "float16": "e",
                  "uint32": "I", "sint32": "i", "float32": "f"}


def random_case(path: Path, optimizes: bool) -> Case:
    uniform, before, after = map(str.split, Path(f"{path}.words").read_text().splitlines())

    def buffer(kind: str, binding: int, words: list[str]) -> Case:
        data = b"".join(struct.pack("<I", int(word.rstrip("f"))) for word in words)
        return {"kind": kind, "binding": binding, "data": base64.b64encode(data)}

    expect = []
    for position, word in enumerate(after):
        bits = int(word.rstrip("f"))
        # As a float, a zero may have either sign.
        value = struct.unpack("<f", struct.pack("<I", bits))[0] if word.endswith("f") else bits
        expect.append([4 * position, "f32" if word.endswith("f") else "u32", value, value])
    arguments = ["-spirv", "-T", "cs_6_0"] if path.suffix == ".hlsl" else []
    return {
        "name": path.name + (" optimized" if optimizes else ""),
        "file": path.name,
        "source": path.read_text(),
        "args": arguments + (["--optimize"] if optimizes else []),
        "dispatch": [[1, 1, 1]],
        "buffers": [buffer("uniform", 0, uniform),
                    {**buffer("storage", 1, before), "expect": expect}],
    }


def random_cases(options: argparse.Namespace) -> list[Case]:
    with tempfile.TemporaryDirectory() as folder:
        settings = {"UMBER_RANDOM_SAVE": folder, "UMBER_RANDOM_SEED": str(options.seed),
                    "UMBER_RANDOM_COUNT": str(options.count)}
        subprocess.run([options.tests, "--gtest_filter=Random*"], env={**os.environ, **settings},
                       check=True, stdout=subprocess.DEVNULL)
        return [random_case(path, optimizes) for path in sorted(Path(folder).glob("*sl"))
                for optimizes in (False, True)]


def vertex_case(name: str, code: str, count: int, offset: int) -> Case:
    """The second vertex has an attribute of this format at this offset, which `struct` decodes."""
    stride, data = 24, bytes((53 * i + 7) % 251 & (0xBF if i % 2 else 0xFF) for i in range(48))
    if "10" in name:
        word = struct.unpack_from("<I", data, stride + offset)[0]
        fields = [(word >> shift & (1 << bits) - 1, bits)
                  for shift, bits in ((0, 10), (10, 10), (20, 10), (30, 2))]
        fields = [(value - (value >> bits - 1 << bits) * name.startswith("s"), bits)
                  for value, bits in fields]
    else:
        fields = [(value, 8 * struct.calcsize(code))
                  for value in struct.unpack_from(f"<{count}{code}", data, stride + offset)]
    values = [max(value / (2 ** (bits - name.startswith("s")) - 1), -1) if "norm" in name else value
              for value, bits in fields]
    values = (values[2::-1] + values[3:] if "bgra" in name else values) + [0, 0, 0, 1][len(values):]
    scalar = {"uint": "u32", "sint": "i32"}.get(name[:4], "f32")
    slack = 1e-6 if "norm" in name else 0
    return {
        "name": name,
        "file": "in.wgsl",
        "source": f"""@vertex
        fn pull(@location(0) value: vec4<{scalar}>) -> @builtin(position) vec4f {{
                        return bitcast<vec4f>(value);
                      }}""",
        "args": ["--msl-vertex-attributes", f"0={name}:0:{offset}:{stride}"],
        "dispatch": [[1, 1, 1]],
        "buffers": [
            {"kind": "storage", "index": 0, "data": base64.b64encode(data)},
            {"kind": "storage", "index": 1, "data": base64.b64encode(bytes(16)),
             "expect": [[4 * i, scalar, value - slack, value + slack]
                        for i, value in enumerate(values)]},
        ],
    }


def vertex_cases() -> list[Case]:
    cases = [vertex_case(name, "B", 4, 4)
             for name in ("unorm8x4-bgra", "unorm10-10-10-2", "snorm10-10-10-2")]
    for name, code in VERTEX_SCALARS.items():
        for count in range(1, 5):
            size = count * struct.calcsize(code)
            full_name = name + f"x{count}" * (count > 1)
            cases.append(vertex_case(full_name, code, count, size if size < 3 else 4))
    return cases


def as_kernel(text: bytes) -> bytes:
    """The stand-in runs only kernels, so one calls the vertex function."""
    return re.sub(rb"\bvertex | \[\[.*\]\]", b"", text) + b"""
        kernel void run(const device uint* vertices [[buffer(0)]],
                        device float4& result [[buffer(1)]],
                        constant uint* sizes [[buffer(30)]]) {
          result = pull(1, vertices, sizes).position;
        }"""


def with_indices(buffers: list[Case], arguments: list[Case]) -> list[Case]:
    """Gives each buffer the index that reflection reports for it."""
    indices = {(each["slot"]["group"], each["slot"]["binding"]) if "slot" in each else each["kind"]:
               each["index"] for each in arguments}
    return [{**each, "index": indices.get("immediate" if each["kind"] == "push"
                                          else (each.get("set", 0), each["binding"]))}
            for each in buffers]


def by_index(buffers: list[Case], slots: list[tuple[str, int]]) -> list[dict[int, tuple[str, int]]]:
    """Takes the place of the runner's search through every order of the buffers."""
    return [{place: slot for slot in slots
             for place, each in enumerate(buffers) if each["index"] == slot[1]}]


def run(case: Case, command: Path, may_skip: bool) -> str | None:
    """Returns what is wrong, if anything, or None if the case cannot run."""
    judge = importlib.import_module("msl_judge")
    with tempfile.TemporaryDirectory() as folder:
        path, reflection = Path(folder, "out.msl"), Path(folder, "out.json")
        arguments = [*case["args"], "--reflect", str(reflection)]
        text, complaint = write_back({**case, "args": arguments}, command, "msl")
        if may_skip and (NO_EQUIVALENT.match(complaint) or CANNOT_RUN.search(text)):
            return None
        if complaint:
            return complaint
        (entry,) = json.loads(reflection.read_text())["entry_points"]
        if entry["stage"] == "vertex":
            text, size = as_kernel(text), [1, 1, 1]
        else:
            size = entry["workgroup"]["size"]
            buffers = with_indices(case["buffers"], entry.get("msl_arguments", []))
            case = {**case, "buffers": buffers}
        path.write_bytes(text)
        try:
            judge.execute(path, judge.check(path, "compute"), size, case)
        except importlib.import_module("judges").Failure as failure:
            return str(failure)
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", type=Path, default=ROOT / "build/release/umber_tests")
    parser.add_argument("--seed", type=int, default=0, help="the first random program's")
    parser.add_argument("--count", type=int, default=100, help="of seeds")
    options = parse_options(parser, ["random", "vertex-formats", "hlsl-execution"])
    setattr(importlib.import_module("binding"), "assignments", by_index)
    counts = []
    for suite in options.suites:
        own = {"random": lambda: random_cases(options), "vertex-formats": vertex_cases}
        cases = own[suite]() if suite in own else valid_cases(suite, options)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            outcomes = list(pool.map(lambda case: run(case, options.command, suite not in own),
                                     cases))
        results = {case["name"]: why for case, why in zip(cases, outcomes) if why is not None}
        print(f"{suite}: {len(cases) - len(results)} cases cannot run")
        is_whole = not options.only and not options.sample
        counts.append(known_failures.judge(f"{suite} run as msl", results,
                                           is_whole, options.record))
    return finish(counts)


if __name__ == "__main__":
    sys.exit(main())
