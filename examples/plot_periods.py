#!/usr/bin/env python3
"""Plots the period of each family in a result file, and where it starts.

sprague sequence graph-nim 'broom(n,0..500)' -o brooms.h5
plot_periods.py brooms.h5 brooms.png
"""

import argparse
import sys

import pandas
from matplotlib.figure import Figure
from read_results import open_results, read_periods

MOST_LABELS = 8


def plot(periods: pandas.DataFrame) -> Figure:
    """The pattern of an open row is no theorem, so it has a mark of its own."""
    figure = Figure(figsize=(8, 6), layout="constrained")
    panels = figure.subplots(2, sharex=True)
    proved = periods[periods["status"] == "proved"]
    guessed = periods[(periods["status"] == "open") & periods["conjectured_period"].notna()]
    for panel, name in zip(panels, ("period", "start"), strict=True):
        panel.plot(proved.index, proved[name].to_numpy(float), ".", label="proved")
        panel.plot(guessed.index, guessed[f"conjectured_{name}"].to_numpy(float), "x", label="conjectured")
        panel.set(ylabel=name, yscale="log")
    if not guessed.empty:
        panels[0].legend()
    labels = periods["family"].iloc[:: len(periods) // MOST_LABELS + 1]
    panels[1].set_xticks(labels.index, labels.tolist(), rotation=30, ha="right")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("picture", help="a name that ends in .png, .pdf or .svg")
    arguments = parser.parse_args()
    try:
        with open_results(arguments.file) as file:
            plot(read_periods(file)).savefig(arguments.picture)
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
