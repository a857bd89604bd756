"""`python -m simulation.planted`: shows that the simulation catches each planted bug."""

import argparse
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from simulation.bugs import BUGS
from simulation.plan import Plan
from simulation.run import new_folder, run

PLAN = Plan(seed=1, games=24, payouts=12, faults=0, patience=30)
RUNS, AT_ONCE = 4, 5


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


def hunt(name: str, seed: int) -> bool:
    """Timing is not seeded, so one short run can pass a bug by."""
    return any(catches(name, each) for each in range(seed, seed + RUNS))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m simulation.planted", description=__doc__)
    parser.add_argument("--seed", type=int, default=PLAN.seed)
    parser.add_argument("--only", action="append", choices=BUGS, metavar="BUG")
    asked = parser.parse_args()
    with ProcessPoolExecutor(AT_ONCE, max_tasks_per_child=1) as pool:
        caught = list(pool.map(partial(hunt, seed=asked.seed), asked.only or BUGS))
    return 0 if all(caught) else 1


if __name__ == "__main__":
    sys.exit(main())
