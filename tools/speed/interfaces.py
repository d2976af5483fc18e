"""Measures the library's interfaces beside the command, and WebAssembly beside native code."""

import argparse
import gzip
import json
import tempfile
from pathlib import Path

from compare import report
from measure import ROOT, instructions, run, unpack_set

RELEASE = ROOT / "build/release"


def engine(scratch: Path) -> None:
    """One engine's shaders through each interface, which must give the command's bytes."""
    cases = unpack_set("engine-batch", scratch, "hlsl-engines", share_folder=True)
    outputs = [scratch / f"{number}.spv" for number in range(len(cases))]
    lines = [
        [*case.arguments, "-spirv", case.file, "-Fo", output.name]
        for case, output in zip(cases, outputs)
    ]
    (scratch / "list").write_text("".join('"' + '" "'.join(line) + '"\n' for line in lines))

    def take_outputs() -> list[bytes]:
        modules = [output.read_bytes() for output in outputs]
        for output in outputs:
            output.unlink()
        return modules

    batch = instructions([RELEASE / "umber", "batch", "--jobs", "1", "list"], scratch)
    expected = take_outputs()
    print(f"{len(cases)} shaders in a batch: {batch:,} instructions")
    for interface in ("c++", "c", "com"):
        count = instructions([RELEASE / "umber_interface_benchmark", interface, "list"], scratch)
        if take_outputs() != expected:
            raise SystemExit(f"{interface} gives other modules than the command")
        print(f"  through {interface}: {count:,}, or {count / batch:.2f} times as many")


def wasm(scratch: Path) -> None:
    module = (ROOT / "web/package/dist/umber.wasm").read_bytes()
    print(f"umber.wasm: {len(module):,} bytes, and {len(gzip.compress(module, 6)):,} with gzip")
    for job in ("wgsl-spirv", "hlsl-spirv"):
        cases = unpack_set(job, scratch)
        listed = json.dumps([[str(case.folder), case.file, *case.arguments] for case in cases])
        times = run(["node", ROOT / "web/benchmark.js", listed]).stdout.split()
        ratios = []
        for case, time in zip(cases, times, strict=True):
            words = case.command("spirv")[1:]
            native = run([RELEASE / "umber_call_benchmark", *words], case.folder)
            ratios.append(float(time) / float(native.stdout))
        report(f"{job}: WebAssembly's time over the native library's", ratios)


def main() -> None:
    sections = {"engine": engine, "wasm": wasm}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", choices=sections)
    with tempfile.TemporaryDirectory() as scratch:
        sections[parser.parse_args().section](Path(scratch))


if __name__ == "__main__":
    main()
