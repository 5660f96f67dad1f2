"""For the tests of `verify`: reads its reports, and forges result files so that their checksums match."""

import re
from contextlib import contextmanager

import h5py
import numpy
import xxhash
from harness import facts, failure, rows, sprague, table

PERIODS = (
    "sequence graph-nim tadpole(n) broom(n,76) cycle(n) spider(90,n) spider(1^3,n) spider(2,n,3) path(n)"
)
VALUES = "sequence graph-nim tadpole(n) cycle(n) --at 5,188,10^18"
COUNTS = "solve graph-nim graphs(4) --count-by grundy"


# The lines that leave the status at 0: what verify never set out to check.
BY_DESIGN = (
    "outside the sample|no answer to check|not evaluated again|comparison has no value"
    "|too many terms were seen|terms are not stored|may be an unanswered one"
)


def verified(path, *options, **more):
    """The report on a file without a fault. The status must be 3 exactly when answers were left unchecked."""
    done = sprague("verify", path, *options, status=(0, 3), **more)
    report = table(done.stdout)
    with h5py.File(path) as file:
        excused = ("listing",) if file.attrs["table"] == "counts" else ("listing", "total")
    short = [
        line
        for line in report
        if line["status"] != "ok"
        and line["check"] not in excused
        and not re.search(BY_DESIGN, line["detail"])
    ]
    assert (done.returncode == 3) == bool(short), (report, done.stderr)
    return report


def left_out(path, *options):
    """The details of the report's lines that are not ok."""
    report = verified(path, *options)
    assert (report[0]["check"], report[0]["status"]) == ("checksums", "ok")
    return "\n".join(line["detail"] for line in report if line["status"] != "ok")


def assert_solved_again(path, **options):
    """Verify must check every row with its plain solvers, and find no fault."""
    report = rows("verify", path, **options)
    assert {line["status"] for line in report} == {"ok"}
    assert {"answers", "counts"} & {line["check"] for line in report}


def passed(path, check, *options, **more):
    """What the lines of one check say, if their status is ok."""
    report = verified(path, *options, **more)
    return [line["detail"] for line in report if (line["check"], line["status"]) == (check, "ok")]


def fault(path, *options, **more):
    return failure("verify", path, *options, **more)


def datasets(file):
    names = []
    file.visit(names.append)
    return [file[name] for name in names if isinstance(file[name], h5py.Dataset)]


def seal(file):
    lines = []
    for dataset in datasets(file):
        dataset.attrs["checksum"] = xxhash.xxh3_128_hexdigest(dataset[:].tobytes())
        lines.append(f"{dataset.name} {dataset.attrs['checksum']}\n")
    file.attrs.modify("checksum", xxhash.xxh3_128_hexdigest("".join(sorted(lines)).encode()))
    if "question_checksum" in file.attrs and "question" in file.attrs:
        question = file.attrs["question"]
        digest = xxhash.xxh3_128_hexdigest(
            question if isinstance(question, bytes) else str(question).encode()
        )
        file.attrs.modify("question_checksum", digest)


@contextmanager
def forged(path):
    with h5py.File(path, "r+") as file:
        yield file
        seal(file)


def forge_table(path, change):
    """Writes the table afresh, after `change` has edited its dictionary of columns, each a list of cells."""
    with forged(path) as file:
        table = file.attrs["table"]
        columns = {name: dataset[:].tolist() for name, dataset in file[table].items()}
        kinds = {name: (dataset.attrs["encoding"], dataset.dtype) for name, dataset in file[table].items()}
        whole = [name for name, dataset in file[table].items() if "whole" in dataset.attrs]
        shown = file[table].attrs["columns"]
        change(columns)
        del file[table]
        group = file.create_group(table, track_order=True)
        group.attrs["columns"] = shown
        for name, cells in columns.items():
            encoding, dtype = kinds.get(name, ("integer", numpy.dtype("int64")))
            group[name] = numpy.array(cells, dtype="S" if dtype.kind == "S" else dtype)
            group[name].attrs["encoding"] = encoding
            if name in whole:
                group[name].attrs["whole"] = True
    return path


def forge(path, row=1, **cells):
    """Rows count from 1, as in verify's messages."""

    def change(columns):
        for name, cell in cells.items():
            columns[name][row - 1] = cell.encode() if isinstance(cell, str) else cell

    return forge_table(path, change)


def drop_row(path, row):
    return forge_table(path, lambda columns: [cells.pop(row - 1) for cells in columns.values()])


def forge_attributes(path, **attributes):
    with forged(path) as file:
        for name, value in attributes.items():
            file.attrs.modify(name, value)
    return path


def forge_question(path, old, new):
    return forge_attributes(path, question=facts(path)["question"].replace(old, new))
