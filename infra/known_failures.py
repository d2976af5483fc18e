"""Holds a check of public shaders to its rows in known_failures.tsv."""

import argparse
import re
from pathlib import Path
from typing import NamedTuple

TABLE = Path(__file__).with_suffix(".tsv")


class Row(NamedTuple):
    check: str
    pattern: str  # A case's name, in which `*` stands for any text.
    reason: str

    def matches(self, name: str) -> bool:
        return bool(re.fullmatch(".*".join(map(re.escape, self.pattern.split("*"))), name))


def add_record_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--record", action="store_true",
                        help="add each new failure to the table, with its message as the reason, "
                        "and remove each row whose cases all pass")


def read_rows() -> list[Row]:
    rows = [Row(*line.split("\t")) for line in TABLE.read_text().splitlines()[1:]]
    if unexplained := [row.pattern for row in rows if not row.reason.strip()]:
        raise ValueError(f"{TABLE} gives no reason for {unexplained}")
    return rows


def write_rows(rows: list[Row]) -> None:
    ordered = sorted(rows, key=lambda row: row.check)
    TABLE.write_text("".join("\t".join(row) + "\n" for row in [Row._fields, *ordered]))


def judge(check: str, results: dict[str, str], is_whole: bool, record: bool) -> tuple[int, int]:
    """Prints each surprise. Returns how many cases passed as expected, and how many surprises.

    `results` says why each case that ran failed, and is empty for one that passed. If `is_whole`,
    every case ran, so a row that matches none is a surprise too.
    """
    table = read_rows()
    rows = [row for row in table if row.check == check]
    listed = {row: [name for name in results if row.matches(name)] for row in rows}
    known = {name for names in listed.values() for name in names}

    new = [Row(check, name, " ".join(why.split())[:300])
           for name, why in results.items() if why and name not in known]
    mended = sorted(name for name in known if not results[name])
    unused = [row for row in rows if is_whole and not listed[row]]
    surprises = [f"NEW FAILURE {row.pattern}: {row.reason}" for row in new]
    surprises += [f"NOW PASSES {name}: remove it from {TABLE.name}" for name in mended]
    surprises += [f"NO SUCH CASE {row.pattern}: remove it from {TABLE.name}" for row in unused]

    passed = sum(not why for why in results.values()) - len(mended)
    summary = (f"{check}: {passed} of {len(results)} cases pass as expected, "
               f"and {len(known) - len(mended)} are known to fail")
    print(*surprises, summary, sep="\n", flush=True)
    if record:
        # A sample does not show that all of a pattern's cases pass.
        gone = [row for row in rows if (is_whole or row.pattern in results)
                and not any(results[name] for name in listed[row])]
        write_rows([row for row in table if row not in gone] + new)
    return passed, len(surprises)
