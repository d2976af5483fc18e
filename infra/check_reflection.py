#!/usr/bin/env python3
"""Compares the JSON of --reflect with the SPIR-V beside it, for each shader of the public suites.

Both become a set of facts: bindings, locations, buffers' layouts and specialization constants.
"""

import argparse
import json
import struct
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from cases import Case, check_suites, parse_options, unpacked

Json = dict[str, Any]
Fact = tuple[Any, ...]

# SPIR-V's opcodes, decorations and storage classes.
MATRIX, IMAGE, SAMPLER, SAMPLED_IMAGE, ARRAY, RUNTIME_ARRAY, STRUCT = range(24, 31)
POINTER, CONSTANT, VARIABLE, DECORATE, MEMBER_DECORATE, ACCELERATION = 32, 43, 59, 71, 72, 5341
SPEC_ID, BUFFER_BLOCK, ROW_MAJOR, ARRAY_STRIDE, MATRIX_STRIDE = 1, 3, 4, 6, 7
LOCATION, COMPONENT, INDEX, BINDING, SET, OFFSET = range(30, 36)
INPUT, OUTPUT, PUSH_CONSTANT, STORAGE_BUFFER, SHADER_RECORD = 1, 3, 9, 12, 5343
BUFFER_DIM, SUBPASS_DIM = 5, 6

# The kinds that SPIR-V does not tell from another.
SAME_KIND = {"comparison_sampler": "sampler", "external_texture": "texture"}


class Module:
    """The declarations of a SPIR-V module."""

    def __init__(self, data: bytes) -> None:
        words = struct.unpack(f"{len(data) // 4}I", data)
        self.types: dict[int, tuple[int, ...]] = {}
        self.constants: dict[int, int] = {}
        self.variables: list[tuple[int, ...]] = []
        self.decorations: dict[Any, dict[int, int]] = defaultdict(dict)
        at = 5
        while at < len(words):
            op, end = words[at] & 0xFFFF, at + (words[at] >> 16)
            self.add(op, words[slice(at + 1, end)])
            at = end

    def add(self, op: int, operands: tuple[int, ...]) -> None:
        if op == DECORATE:
            self.decorations[operands[0]][operands[1]] = operands[-1]
        elif op == MEMBER_DECORATE:
            self.decorations[operands[:2]][operands[2]] = operands[-1]
        elif op == CONSTANT:
            self.constants[operands[1]] = operands[2]
        elif op == VARIABLE:
            self.variables.append(operands[:3])
        elif 19 <= op <= POINTER or op == ACCELERATION:
            self.types[operands[0]] = (op, *operands[1:])

    def layout(self, type_id: int, member: dict[int, int]) -> Fact:
        op, *operands = self.types[type_id]
        if op == STRUCT:
            members = [self.decorations[type_id, i] for i in range(len(operands))]
            parts = [(m[OFFSET], self.layout(t, m)) for t, m in zip(operands, members)]
            return ("struct", *parts)
        if op in (ARRAY, RUNTIME_ARRAY):
            count = self.constants[operands[1]] if op == ARRAY else 0
            stride = self.decorations[type_id][ARRAY_STRIDE]
            return ("array", count, stride, self.layout(operands[0], member))
        if op == MATRIX:
            return ("matrix", operands[1], member[MATRIX_STRIDE], ROW_MAJOR in member)
        return ()

    def kind(self, type_id: int, storage_class: int) -> str:
        op, *operands = self.types[type_id]
        if op == STRUCT:
            is_storage = BUFFER_BLOCK in self.decorations[type_id]
            is_storage |= storage_class == STORAGE_BUFFER
            return "storage_buffer" if is_storage else "uniform_buffer"
        if op == IMAGE:
            if operands[1] == SUBPASS_DIM:
                return "input_attachment"
            name = "texel_buffer" if operands[1] == BUFFER_DIM else "texture"
            return f"storage_{name}" if operands[5] == 2 else name
        return {
            SAMPLER: "sampler",
            SAMPLED_IMAGE: "combined_texture",
            ACCELERATION: "acceleration_structure",
        }[op]

    def facts(self) -> set[Fact]:
        facts: set[Fact] = {
            ("constant", each[SPEC_ID]) for each in self.decorations.values() if SPEC_ID in each
        }
        for pointer, variable, storage_class in self.variables:
            type_id, own = self.types[pointer][2], self.decorations[variable]
            if storage_class in (INPUT, OUTPUT) and LOCATION in own:
                side = "inputs" if storage_class == INPUT else "outputs"
                facts.add((side, own[LOCATION], own.get(COMPONENT, 0), own.get(INDEX)))
            elif storage_class in (PUSH_CONSTANT, SHADER_RECORD):
                facts.add(("block", storage_class, unwrap(self.layout(type_id, {}))))
            elif BINDING in own:
                count = 1
                op, *operands = self.types[type_id]
                if op in (ARRAY, RUNTIME_ARRAY):
                    type_id, count = operands[0], self.constants[operands[1]] if op == ARRAY else 0
                kind = self.kind(type_id, storage_class)
                facts.add(("binding", own[SET], own[BINDING], kind, count))
                if self.types[type_id][0] == STRUCT:
                    facts.add(("layout", own[SET], own[BINDING], unwrap(self.layout(type_id, {}))))
        return facts


def unwrap(layout: Fact) -> Fact:
    """SPIR-V may put a buffer's contents in a struct of their own."""
    while len(layout) == 2 and layout[0] == "struct" and layout[1][0] == 0:
        layout = layout[1][1]
    return layout


def reflected_layout(types: list[Json], index: int) -> Fact:
    info = types[index]
    if info["kind"] == "struct":
        parts = [(m["offset"], reflected_layout(types, m["type"])) for m in info["members"]]
        return ("struct", *parts)
    if info["kind"] == "array":
        return ("array", info["count"], info["stride"], reflected_layout(types, info["element"]))
    if info["kind"] == "matrix" and info["number"].startswith("f"):
        return ("matrix", info["count"], info["stride"], info["row_major"])
    if info["kind"] == "matrix":
        return ("array", info["count"], info["stride"], ())
    return ()


def binding_facts(binding: Json, types: list[Json]) -> set[Fact]:
    def slot(item: Json) -> tuple[int, int]:
        return item["group"], item["binding"]

    kind, count = SAME_KIND.get(binding["kind"], binding["kind"]), binding["count"]
    facts: set[Fact] = {("binding", *slot(binding), kind, count)}
    if "type" in binding:
        facts.add(("layout", *slot(binding), unwrap(reflected_layout(types, binding["type"]))))
    if "counter" in binding:
        facts.add(("binding", *slot(binding["counter"]), "storage_buffer", count))
        facts.add(("layout", *slot(binding["counter"]), ()))
    if "second_plane" in binding:
        facts.add(("binding", *slot(binding["second_plane"]), "texture", 1))
        facts.add(("binding", *slot(binding["parameters"]), "uniform_buffer", 1))
    return facts


def reflected_facts(reflection: Json) -> set[Fact]:
    types = reflection["types"]
    facts: set[Fact] = set()
    for entry in reflection["entry_points"]:
        facts |= {("constant", each["id"]) for each in entry["specialization_constants"]}
        for side in ("inputs", "outputs"):
            for each in entry[side]:
                if "location" in each:
                    facts.add((side, each["location"], each["component"], each.get("blend_source")))
        blocks = [(SHADER_RECORD, each) for each in entry["shader_records"]]
        blocks += [(PUSH_CONSTANT, entry["immediate_data"])] if "immediate_data" in entry else []
        for storage_class, block in blocks:
            facts.add(("block", storage_class, unwrap(reflected_layout(types, block["type"]))))
        for binding in entry["bindings"]:
            facts |= binding_facts(binding, types)
    return facts


def unshown_layouts(reflection: Json, written: set[Fact]) -> set[Fact]:
    """The slots of WGSL's buffers whose members only one of the two describes."""
    slots: set[Fact] = set()
    for binding in reflection["entry_points"][0]["bindings"]:
        if "parameters" in binding:
            slots.add(("layout", binding["parameters"]["group"], binding["parameters"]["binding"]))
        elif binding["kind"] == "uniform_buffer":
            # One whose layout Vulkan forbids is written as rows of 16 bytes.
            slot = ("layout", binding["group"], binding["binding"])
            if (*slot, ("array", -(-binding["minimum_size"] // 16), 16, ())) in written:
                slots.add(slot)
    return slots


def check(case: Case, command: Path) -> str:
    """Returns what is wrong, if anything."""
    is_wgsl = case["file"].endswith(".wgsl")
    arguments = [word for word in case["args"] if word != "-WX"]
    arguments += [] if is_wgsl else ["-spirv"]
    with unpacked(case) as folder:
        result = subprocess.run(
            [command, *arguments, case["file"], "-o", "out.spv", "--reflect", "out.json"],
            cwd=folder,
            capture_output=True,
        )
        if result.returncode != 0:
            return f"status {result.returncode}: {result.stderr.decode(errors='replace')}"
        written = Module(Path(folder, "out.spv").read_bytes()).facts()
        reflection = json.loads(Path(folder, "out.json").read_bytes())
    reflected = reflected_facts(reflection)
    unshown = unshown_layouts(reflection, written) if is_wgsl else set()
    return "; ".join(
        f"only {'the JSON' if fact in reflected else 'the SPIR-V'} has {fact}"
        for fact in sorted(written ^ reflected, key=str)
        if fact[:3] not in unshown
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    options = parse_options(parser, ["wgsl-real", "hlsl-real"])
    return check_suites("reflected", lambda case: check(case, options.command), options)


if __name__ == "__main__":
    sys.exit(main())
