"""`python -m simulation.planted`: shows that the simulation catches each planted bug."""

import argparse
import shutil
import sys
from dataclasses import replace

from simulation.bugs import BUGS
from simulation.plan import Plan
from simulation.run import new_folder, run

PLAN = Plan(seed=1, games=24, payouts=12, faults=0, patience=30)


def catches(name: str, seed: int) -> bool:
    """It counts only if the check that is meant for the bug objects."""
    bug, folder = BUGS[name], new_folder()
    plan = replace(PLAN, seed=seed, faults=bug.faults, only=bug.shown_by, bug=name)
    findings = run(plan, folder, say=lambda _: None).findings
    is_caught = bug.caught_by in findings
    print(f"caught  {name}" if is_caught else f"MISSED  {name}: see {folder}")
    for check, found in findings.items():
        print(f"          {check} ({len(found)}), as in: {found[0]}", flush=True)
    if is_caught:
        shutil.rmtree(folder)
    return is_caught


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m simulation.planted", description=__doc__)
    parser.add_argument("--seed", type=int, default=PLAN.seed)
    parser.add_argument("--only", action="append", choices=BUGS, metavar="BUG")
    asked = parser.parse_args()
    missed = [name for name in asked.only or BUGS if not catches(name, asked.seed)]
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
