#!/usr/bin/env python3
"""Prints src/wgsl/reader/syntax/identifier_tables.inc, from Debian's unicode-data package."""

import textwrap
from collections.abc import Callable
from pathlib import Path

DATABASE = Path("/usr/share/unicode")
VERSION = (14, 0)  # The one that the WGSL specification names.

# Unicode 15.1 made these older characters XID_Continue, so their age does not exclude them.
JOINED_LATER = {0x200C, 0x200D, 0x30FB, 0xFF65}


def code_points(file: str, wanted: Callable[[str], bool]) -> set[int]:
    """The code points whose property value in a database file is wanted."""
    found: set[int] = set()
    for line in (DATABASE / file).read_text(encoding="utf-8").splitlines():
        fields = [field.strip() for field in line.partition("#")[0].split(";")]
        if len(fields) == 2 and wanted(fields[1]):
            first, _, last = fields[0].partition("..")
            found.update(range(int(first, 16), int(last or first, 16) + 1))
    return found


def print_edges(name: str, members: set[int]) -> None:
    edges = sorted(members ^ {member + 1 for member in members})
    print(f"\nconstexpr char32_t {name}[] = {{")
    numbers = " ".join(f"{edge:#x}," for edge in edges)
    print(textwrap.fill(numbers, 100, initial_indent="    ", subsequent_indent="    "))
    print("};")


def main() -> None:
    old_enough = code_points(
        "DerivedAge.txt", lambda age: tuple(map(int, age.split("."))) <= VERSION
    )
    print("// Written by tools/generate_identifier_tables.py from the Unicode Character Database.")
    print("// Each table lists the code points at which membership changes, starting from outside.")
    for name, value in (("kStartEdges", "XID_Start"), ("kContinueEdges", "XID_Continue")):
        members = code_points("DerivedCoreProperties.txt", value.__eq__)
        print_edges(name, (members & old_enough) - JOINED_LATER)


if __name__ == "__main__":
    main()
