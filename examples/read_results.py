#!/usr/bin/env python3
"""Reads a result file with h5py and pandas; docs/hdf5.md specifies the format.

read_results.py FILE.h5               prints the ends of each table
read_results.py FILE.h5 FAMILY [N]    prints the Grundy value at n = N, by default 10^18
"""

import argparse
import math
import sys
from fractions import Fraction

import h5py
import pandas

UNANSWERED = -(2**63)


def read_texts(dataset: h5py.Dataset) -> list[str | None]:
    has_unanswered = dataset.attrs["encoding"] != "label"
    cells = dataset[:].tolist()
    long_text = b""
    if any(cell.startswith(b"#") for cell in cells):
        long_text = dataset.file["long_text" + dataset.name][:].tobytes()

    def decode(cell: bytes) -> str | None:
        if cell == b"?" and has_unanswered:
            return None
        if cell.startswith(b"#"):
            begin, end = map(int, cell[1:].split(b":"))
            cell = long_text[begin:end]
        return cell.decode(errors="replace")

    return [decode(cell) for cell in cells]


def read_fraction(numerator: int, denominator: int) -> Fraction | float | None:
    if denominator == UNANSWERED:
        return None
    return Fraction(numerator, denominator) if denominator else numerator * math.inf


def read_column(table: h5py.Group, name: str) -> pandas.Series:
    """Exact, with a missing value for each unanswered cell. No number passes through a float."""
    dataset = table[name]
    encoding = dataset.attrs["encoding"]
    if encoding == "integer":
        numbers = dataset[:].astype("int64")
        return pandas.Series(pandas.arrays.IntegerArray(numbers, numbers == UNANSWERED))
    if encoding == "boolean":
        numbers = dataset[:].astype("int8")
        return pandas.Series(pandas.arrays.BooleanArray(numbers == 1, numbers == -1))
    if encoding == "fraction":
        pairs = zip(table[f"{name}_numerator"][:], table[f"{name}_denominator"][:], strict=True)
        return pandas.Series([read_fraction(int(p), int(q)) for p, q in pairs], dtype=object)
    if encoding == "decimal":
        return pandas.Series([text and int(text) for text in read_texts(dataset)], dtype=object)
    return pandas.Series(read_texts(dataset), dtype="string")


def read_table(table: h5py.Group) -> pandas.DataFrame:
    fractions = [name for name in table if table[name].attrs["encoding"] == "fraction"]
    parts = {f"{name}_{part}" for name in fractions for part in ("numerator", "denominator")}
    return pandas.DataFrame({name: read_column(table, name) for name in table if name not in parts})


def open_results(path: str) -> h5py.File:
    file = h5py.File(path, "r")
    if file.attrs.get("format_version") != 1:
        file.close()
        raise ValueError(f"{path} is not a sprague result of format 1")
    return file


def read_tables(file: h5py.File) -> dict[str, pandas.DataFrame]:
    return {name: read_table(group) for name, group in file.items() if "columns" in group.attrs}


def read_periods(file: h5py.File) -> pandas.DataFrame:
    if "periods" not in file:
        raise ValueError(f"{file.filename} has no periods")
    return read_table(file["periods"])


def term(file: h5py.File, family: str, n: int) -> int:
    """The Grundy value at n, from the proved period. Reads only one of the stored terms."""
    periods = read_periods(file)
    matches = periods[periods["family"] == family]
    if matches.empty:
        raise ValueError(f"{file.filename} has no family {family}")
    row = matches.iloc[0]
    if row["status"] != "proved":
        raise ValueError(f"{family} is open: no period is proved")
    if row["length"] == 0:
        raise ValueError(f"the terms of {family} are not stored")
    names = ("first", "start", "period", "saltus", "offset")
    first, start, period, saltus, offset = (int(row[name]) for name in names)
    if n < first:
        raise ValueError(f"{family} begins at n = {first}")
    rounds = max(n - start, 0) // period
    return int(file["terms/grundy"][offset + n - rounds * period - first]) + rounds * saltus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("family", nargs="?")
    parser.add_argument("n", nargs="?", type=int, default=10**18)
    arguments = parser.parse_args()
    try:
        with open_results(arguments.file) as file:
            if arguments.family:
                print(term(file, arguments.family, arguments.n))
            else:
                for name, frame in read_tables(file).items():
                    print(f"/{name}\n{frame}\n")
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
