"""Print the benchmarks as Markdown tables: all of them, or those named."""

import argparse
from importlib import import_module

PARTS = ("learners", "commands", "features", "homework", "browser", "classroom", "sharing")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parser.add_argument("--quick", action="store_true", help="leave out the largest tables")
args = parser.parse_args()
if unknown := set(args.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")

import_module("dtree_core.warm_up").compile_kernels()
for part in args.parts or PARTS:
    print(f"\n## {part}", flush=True)
    import_module(f"benchmarks.{part}").run(args.quick)
