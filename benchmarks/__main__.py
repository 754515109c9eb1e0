"""Runs the benchmarks and prints Markdown tables. The exit code is 1 if a target is missed."""

import argparse
import compileall
import os
import sys
from importlib import import_module
from pathlib import Path

import gotfive_solver

GROUPS = (
    *("engines", "commands", "puzzles", "slips", "checklist", "terminal", "page", "app"),
    *("simulation", "agreement", "strength", "forecasts"),
)


def main() -> int:
    parser = argparse.ArgumentParser(description="Prints each figure beside its target.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    groups = parser.parse_args().groups or GROUPS
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"unknown group: {', '.join(unknown)}")
    os.environ.update(OPENBLAS_NUM_THREADS="1", LC_ALL="C.UTF-8", LANGUAGE="")
    # An installed package has its bytecode; a checkout may not.
    compileall.compile_dir(Path(gotfive_solver.__file__).parent, quiet=1)
    missed = False
    for group in groups:
        print(f"\n## {group}\n\n| measure | result | target |\n|---|---|---|", flush=True)
        for row in import_module(f"benchmarks.{group}").rows():
            verdict = "" if row.met else " MISSED"
            print(f"| {row.measure} | {row.result} | {row.target}{verdict} |", flush=True)
            missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
