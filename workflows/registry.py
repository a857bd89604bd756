"""Every workflow that a worker runs."""

from importlib import import_module

from temporalio.worker.workflow_sandbox import SandboxedWorkflowRunner, SandboxRestrictions

from croupier.games.kinds import KINDS
from workflows.delivery import DeliveryWorkflow
from workflows.deposits import DepositsWorkflow
from workflows.onchain import OnChainRoundWorkflow
from workflows.payout import PayoutWorkflow
from workflows.sweeper import SweeperWorkflow
from workflows.watchdog import WatchdogWorkflow

WORKFLOWS = [
    *(import_module(f"workflows.{kind}").WORKFLOW for kind in KINDS),
    DeliveryWorkflow,
    DepositsWorkflow,
    OnChainRoundWorkflow,
    PayoutWorkflow,
    SweeperWorkflow,
    WatchdogWorkflow,
]


def sandbox() -> SandboxedWorkflowRunner:
    """Workflows take only names and plain types from these, so each run need not load them."""
    shared = ("activities", "croupier", "workflows.game", *(f"workflows.{kind}" for kind in KINDS))
    return SandboxedWorkflowRunner(SandboxRestrictions.default.with_passthrough_modules(*shared))
