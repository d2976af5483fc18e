"""Measures the build of the preset `package` beside its peers. Times need an idle machine."""

import argparse
import json
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import geometric_mean

import peers
from chart import bar_chart
from growth import GROWTHS, Shader
from measure import (
    UMBER,
    Case,
    instructions,
    peak_kilobytes,
    run,
    seconds,
    seconds_in_process,
    unpack_set,
    write_files,
)
from path_tracer import path_tracer

JOBS = {
    "wgsl-spirv": "WGSL to SPIR-V",
    "wgsl-hlsl": "WGSL to HLSL",
    "wgsl-wgsl": "WGSL to WGSL",
    "wgsl-msl": "WGSL to MSL",
    "wgsl-glsl": "WGSL to GLSL",
    "hlsl-spirv": "HLSL to SPIR-V",
}
PEERS = {"tint": "Tint", "naga": "Naga", "dxc": "DXC", "dxc-O0": "DXC at -O0"}


def report(label: str, ratios: Iterable[float]) -> float:
    values = list(ratios)
    mean = geometric_mean(values)
    print(f"{label:64} {mean:7.2f}  ({min(values):.2f} to {max(values):.2f}, of {len(values)})")
    return mean


class Comparison:
    """Each section is a method, and prints geometric means."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.sets = {job: unpack_set(job, scratch) for job in JOBS}
        self.start_up = instructions([UMBER, "--version"])
        self.headline: dict[str, float] = {}

    def count(self, case: Case, output_format: str, *more: str) -> int:
        return instructions([*case.command(output_format), *more], case.folder) - self.start_up

    def stored(self) -> None:
        for job, title in JOBS.items():
            ours = []
            for case in self.sets[job]:
                count = self.count(case, job[5:])
                peak = peak_kilobytes(case.command(job[5:]), case.folder)
                ours.append((case.peers, count, (case.folder / "out").stat().st_size, peak))
            for peer, name in PEERS.items():
                rows = [(row[peer], a, b, c) for row, a, b, c in ours if peer in row]
                if not rows:
                    continue
                label = f"{title}, {name}"
                self.headline[label] = report(
                    f"{label}: its instructions over Umber's",
                    (int(row["instructions"]) / count for row, count, _, _ in rows),
                )
                report("  Umber's size over its", (n / int(row["bytes"]) for row, _, n, _ in rows))
                if peer in ("tint", "dxc"):
                    peaks = (peak / int(row["peak_kb"]) for row, _, _, peak in rows)
                    report("  Umber's peak memory over its", peaks)

    def direct(self) -> None:
        report(
            "DXC's instructions over Umber's with -O0",
            (
                int(case.peers["dxc"]["instructions"]) / self.count(case, "spirv", "-O0")
                for case in self.sets["hlsl-spirv"]
            ),
        )

    def beside(self) -> None:
        def against(theirs: Callable[[Case], float | None], job: str) -> list[float]:
            ratios = []
            for case in self.sets[job]:
                arguments = ["--format", "none", case.file]
                if job == "hlsl-spirv":
                    arguments = [*case.arguments, "-spirv", "-Fo", "/dev/null", case.file]
                if (time := theirs(case)) is not None:
                    ratios.append(time / seconds_in_process(arguments, case.folder))
            return ratios

        report("Tint's time to read over Umber's", against(peers.tint_seconds, "wgsl-spirv"))
        report("Naga's time to read over Umber's", against(peers.naga_seconds, "wgsl-spirv"))
        report("DXC's time to DXIL over Umber's", against(peers.dxc_seconds, "hlsl-spirv"))

    def glslang(self) -> None:
        cases = [peers.preprocessed(case) for case in self.sets["hlsl-spirv"]]
        for flag in ("", "-Od"):
            options = flag.split()
            counts = [(peers.glslang_instructions(case, *options), case) for case in cases]
            report(
                f"glslang {flag}".strip() + ": its instructions over Umber's",
                (count / self.count(case, "spirv") for count, case in counts if count),
            )

    def second(self) -> None:
        for job, title in JOBS.items():
            shares = []
            for case in self.sets[job]:
                # With an entry point, the format `none` would generate too.
                arguments = [*case.arguments, "-spirv"] if job == "hlsl-spirv" else []
                reading = instructions([UMBER, *arguments, "-f", "none", case.file], case.folder)
                shares.append(1 - (reading - self.start_up) / self.count(case, job[5:]))
            report(f"{title}: a second pipeline over the first", shares)

    def process(self) -> None:
        trivial = "@compute @workgroup_size(1) fn main() {}"
        write_files(self.scratch, {"empty.cc": "int main() {}", "trivial.wgsl": trivial})
        run(["c++", "-O2", "empty.cc", "-o", "empty"], self.scratch)
        commands: list[list[str | Path]] = [
            [UMBER, "trivial.wgsl", "-f", "spirv", "-o", "/dev/null"],
            [self.scratch / "empty"],
        ]
        ours, empty = seconds(commands, self.scratch, runs=500)
        report("a trivial shader's time over an empty program's", [ours / empty])
        ours, empty = (instructions(command, self.scratch) for command in commands)
        report("  the same in instructions", [ours / empty])

    def batch(self) -> None:
        lines = [
            f"{' '.join(case.arguments)} -f spirv -o /dev/null {case.folder / case.file}\n"
            for case in self.sets["wgsl-spirv"]
        ]
        write_files(self.scratch, {"batch": "".join(lines) * 100})
        one, two = seconds([[UMBER, "batch", "--jobs", n, "batch"] for n in "12"], self.scratch)
        report("a batch's speed on two cores over one", [one / two])

    def command_for(self, shader: Shader, name: str) -> list[str | Path]:
        write_files(self.scratch, {**shader.includes, name: shader.text})
        command: list[str | Path] = [UMBER, name, "-f", "spirv", "-o", "/dev/null"]
        if name.endswith("hlsl"):
            command += ["-T", "lib_6_3" if shader.text.startswith("// lib") else "cs_6_0"]
        return command

    def growth(self) -> None:
        for growth in GROWTHS:
            for language, generate in (("wgsl", growth.wgsl), ("hlsl", growth.hlsl)):
                if generate is None:
                    continue
                commands = [
                    self.command_for(generate(growth.count * n), f"{n}.{language}") for n in (1, 10)
                ]
                times = seconds(commands, self.scratch)
                peaks = [peak_kilobytes(command, self.scratch) for command in commands]
                label = f"{language}, ten times {growth.count} {growth.name}"
                print(f"{label:48} time {times[1] / times[0]:5.1f}", end="")
                print(f"  memory {peaks[1] / peaks[0]:5.1f}")
        tracer = self.command_for(Shader(path_tracer(58_000)), "tracer.hlsl")
        for command in (tracer, [*tracer, "-O0"]):
            (time,) = seconds([command], self.scratch)
            print(f"a path tracer of 58,000 lines, ending {command[-1]}: {time:.3f} s", end="")
            print(f", {instructions(command, self.scratch) // 10**6} million instructions", end="")
            print(f", {peak_kilobytes(command, self.scratch) // 1024} MB")

    def driver(self) -> None:
        def total_seconds(case: Case, flags: list[str]) -> float | None:
            command = [*case.command("spirv"), *flags]
            run([*command, "--reflect", "json"], case.folder)
            entry = json.loads((case.folder / "json").read_text())["entry_points"][0]
            if entry["stage"] != "compute":
                return None
            bindings = [
                str(binding[key])
                for binding in entry["bindings"]
                for key in ("group", "binding", "kind", "count")
            ]
            tool = UMBER.parent.parent / "release/umber_pipeline_benchmark"
            creating = peers.reported_seconds([tool, "out", entry["name"], *bindings], case.folder)
            return creating and creating + seconds([command], case.folder)[0]

        unoptimized: dict[str, list[str]] = {"wgsl-spirv": [], "hlsl-spirv": ["-O1experimental"]}
        for job, plain in unoptimized.items():
            pairs = [
                (total_seconds(case, plain), total_seconds(case, ["--optimize"]))
                for case in self.sets[job]
            ]
            report(
                f"{job}: the time to translate and create a pipeline, over that with the optimizer",
                (direct / optimized for direct, optimized in pairs if direct and optimized),
            )


SECTIONS = [
    "stored", "direct", "glslang", "second", "beside", "process", "batch", "growth", "driver"
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"by default, all: {' '.join(SECTIONS)}")
    parser.add_argument("--chart", type=Path, help="where to draw the section 'stored', as SVG")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        comparison = Comparison(Path(scratch))
        for section in options.sections or SECTIONS:
            getattr(comparison, section)()
    if options.chart and comparison.headline:
        title = "Instructions that a peer needs, for each that Umber needs"
        options.chart.write_text(bar_chart(title, comparison.headline))


if __name__ == "__main__":
    main()
