"""`python -m simulation --seed 1 --games 300 --payouts 40 --faults 60`"""

import argparse
import shutil
import sys
from functools import partial

from simulation.faults import KINDS
from simulation.plan import Plan
from simulation.run import new_folder, run


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m simulation", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=300, help="at least so many")
    parser.add_argument("--payouts", type=int, default=40, help="withdrawals, at least so many")
    parser.add_argument("--faults", type=int, default=2 * len(KINDS))
    parser.add_argument("--only", action="append", choices=KINDS, default=[], metavar="FAULT")
    parser.add_argument("--at-once", type=int, default=Plan.at_once, help="busy games at a time")
    asked = parser.parse_args()
    if min(asked.games, asked.at_once) < 1 or min(asked.payouts, asked.faults) < 0:
        parser.error("--games and --at-once must be at least 1, and the others at least 0")
    plan = Plan(**vars(asked))
    folder = new_folder()
    print(f"The logs, the data and the journal are in {folder}, and stay if the run fails.")
    verdict = run(plan, folder, partial(print, flush=True))
    print(verdict)
    if not verdict.findings:
        shutil.rmtree(folder)
    return 1 if verdict.findings else 0


if __name__ == "__main__":
    sys.exit(main())
