"""Times the peers that can be installed. Each function gives nothing if its peer refuses."""

import dataclasses
import functools
import importlib
import os
import re
import subprocess
import sys
import timeit
from pathlib import Path
from typing import Any

from measure import SHARED, UMBER, Case, instructions, run

WGPU = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "umber/wgpu"

# Each source differs, so that Dawn cannot answer from its cache.
TIME_DAWN = """
import fs from 'node:fs';
const {create} = await import(process.argv[1]);
const gpu = globalThis.gpu = create([]);
const device = await (await gpu.requestAdapter()).requestDevice();
const source = fs.readFileSync(process.argv[2], 'utf8');
const times = [];
device.pushErrorScope('validation');
for (let i = 0; i < 20; ++i) {
  const code = `${source}\\n// ${i}`;
  const start = performance.now();
  device.createShaderModule({code});
  times.push(performance.now() - start);
}
console.log(Math.min(...times) / 1000);
process.exit(await device.popErrorScope() ? 1 : 0);
"""


@functools.cache
def judges() -> Any:
    """The conformance runner's tools, whose set-up installs Dawn, DXC and a Vulkan driver."""
    run([SHARED / "conformance/setup"])
    sys.path.append(str(SHARED / "conformance"))
    return importlib.import_module("judges")


def reported_seconds(command: list[str | Path], folder: Path) -> float | None:
    environment = {**judges().VULKAN.env, "NODEVICE_SELECT": "1"}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    return float(result.stdout) if result.returncode == 0 else None


def tint_seconds(case: Case) -> float | None:
    """To read and check the module."""
    package = judges().CACHE / "package/index.js"
    command = ["node", "--input-type=module", "--eval", TIME_DAWN, package, case.file]
    return reported_seconds(command, case.folder)


def naga_seconds(case: Case) -> float | None:
    """To read and check the module."""
    if not WGPU.exists():
        run(["micromamba", "create", "-yq", "-p", WGPU, "-c", "conda-forge", "wgpu-native=27"])
    timer = Path(__file__).with_name("time_wgpu.py")
    library = WGPU / "lib/libwgpu_native.so"
    return reported_seconds([sys.executable, timer, library, case.file], case.folder)


def without_spirv(case: Case) -> bytes:
    """The source, preprocessed as for Direct3D."""
    return run([UMBER, *case.arguments, "-P", case.file], case.folder).stdout.encode()


def dxc_seconds(case: Case) -> float | None:
    """To DXIL, under Wine, from preprocessed text."""
    source = without_spirv(case)
    # The judge enables 16-bit types, which the first shader models lack.
    profile = re.sub(r"_6_[01]$", "_6_2", case.option("-T"))
    compile_once = functools.partial(judges().validate_hlsl, source, case.option("-E"), profile)
    try:
        return min(timeit.repeat(compile_once, number=1, repeat=3))
    except judges().Failure:
        return None


def preprocessed(case: Case) -> Case:
    """The same shader as one file with no directives, which any reader of HLSL can take."""
    (case.folder / "whole.hlsl").write_bytes(re.sub(rb"(?m)^#line.*", b"", without_spirv(case)))
    return dataclasses.replace(case, file="whole.hlsl")


def glslang_instructions(case: Case, *options: str) -> int | None:
    """To SPIR-V, less what an empty shader costs."""
    stage = {"vs": "vert", "ps": "frag", "cs": "comp"}[case.option("-T")[:2]]
    entry = case.option("-E")
    (case.folder / "empty.txt").write_text(f"void {entry}() {{}}")
    command = ["glslangValidator", "-D", "-V", "-S", stage, "-e", entry, "-o", "/dev/null"]
    command += options
    try:
        run([*command, case.file], case.folder)
    except subprocess.CalledProcessError:
        return None
    empty = instructions([*command, "empty.txt"], case.folder)
    return instructions([*command, case.file], case.folder) - empty
