"""`croupier contracts`: deploys and checks the contracts, and reads a round without the bot."""

import re
from collections.abc import Awaitable, Callable
from functools import wraps
from pathlib import Path

import aiohttp
import click

from croupier.chains.contracts import deploying, steps
from croupier.chains.contracts.client import ContractClient
from croupier.chains.contracts.reading import whole_round
from croupier.chains.contracts.steps import Step
from croupier.chains.evm.chain import EvmChain
from croupier.chains.interface import Refused, Unreachable
from croupier.chains.keys import is_demo_seed, mnemonic_path, read_seed
from croupier.cli.installation import settings_of
from croupier.cli.verbs import on_installation
from croupier.drand import Drand
from croupier.games.onchain.round import Deployment
from croupier.games.onchain.survivor import SurvivorRound
from croupier.games.proofs.format2 import ProofError
from croupier.games.proofs.onchain import AnyRound, RoundProof, replay
from croupier.problem import Problem


def on_chain(verb: Callable[..., Awaitable[str]]) -> Callable[..., None]:
    """Gives a verb the contracts on the chain that the options name."""

    @click.option(
        "--chain", help="The EVM chain's name in the settings. Needed only if there are several."
    )
    @on_installation
    @wraps(verb)
    async def command(chain: str | None, data_dir: Path | None, **arguments: str) -> str:
        settings = settings_of(data_dir)
        if not settings.evm:
            raise Problem("No EVM chain is set up. Start with CROUPIER_EVM__NAME__CHAIN_ID.")
        name = (chain or settings.contracts_chain or ",".join(settings.evm)).strip().lower()
        if name not in settings.evm:
            raise Problem(f"Name the chain with --chain: {' or '.join(settings.evm)}.")
        evm = EvmChain(name, settings.evm[name])
        try:
            return await verb(ContractClient(evm, settings), **arguments)
        except Refused as refusal:
            raise Problem(f"ADDRESS: {refusal.detail}.") from None
        except ProofError as error:
            raise Problem(f"The node's logs are no round: {error}.") from None
        except Unreachable as error:
            raise Problem(f"No answer from {error}") from None
        finally:
            await evm.close()

    return command


@click.group()
def contracts() -> None:
    """The ownerless Survivor and Ruglette contracts. They have not been audited."""


@contracts.command()
@on_chain
async def deploy(contracts: ContractClient) -> str:
    """Deploy both contracts, unless they are there already.

    Gas comes from a key of the mnemonic that has no other use. The first run says what to send it.
    """
    settings = contracts.settings
    seed = read_seed(mnemonic_path(settings))
    is_a_test = is_demo_seed(seed) or not settings.beacon_chain.is_quicknet
    if (await contracts.chain.identify()).main and is_a_test:
        raise Problem(
            f"{contracts.chain.title} is a main network, which takes neither a test beacon "
            "nor a published demo mnemonic."
        )
    await deploying.deploy(
        contracts.chain, contracts.chain.signer(seed), [*contracts.deployments.values()]
    )
    lines = [_described(await contracts.check(d.address)) for d in contracts.deployments.values()]
    if settings.contracts_chain != contracts.chain.name:
        lines.append(f"To offer them in Telegram: CROUPIER_CONTRACTS_CHAIN={contracts.chain.name}")
    return "\n".join(lines)


@contracts.command()
@click.argument("address")
@on_chain
async def check(contracts: ContractClient, address: str) -> str:
    """Check that ADDRESS has the expected code, beacon key and parameters."""
    return _described(await contracts.check(contracts.chain.parse_address(address)))


@contracts.command()
@click.argument("address")
@click.argument("round_id", metavar="ROUND")
@on_chain
async def proof(contracts: ContractClient, address: str, round_id: str) -> str:
    """Print a ROUND's events from the chain, as a proof for `croupier verify`."""
    return (await _fetched(contracts, address, round_id)).model_dump_json(indent=1)


@contracts.command()
@click.argument("address")
@click.argument("round_id", metavar="ROUND")
@on_chain
async def due(contracts: ContractClient, address: str, round_id: str) -> str:
    """Print the data of the calls that would move a ROUND on, to send from your own wallet."""
    found = await _fetched(contracts, address, round_id)
    state = replay(found.deployment, found.round_id, found.events)
    async with aiohttp.ClientSession() as http:
        drand, now = Drand(contracts.settings.beacon_urls, http), (await contracts.head()).time
        calls = await _calls_due(drand, state, now) if state else {}
    lines = (f"{who} ({each.name}): 0x{each.call.data.hex()}" for who, each in calls.items())
    return "\n".join(lines) or "Nothing is due now."


async def _calls_due(drand: Drand, state: AnyRound, now: int) -> dict[str, Step]:
    if state.payouts is not None:
        return {"Anyone": steps.push(state, list(state.unpushed))} if state.unpushed else {}
    calls = {}
    if isinstance(state, SurvivorRound) and (
        beacons := await steps.signatures(drand, state, state.beacons_due(now))
    ):
        trigger = steps.step("trigger", state.deployment, "triggerEliminations", beacons)
        calls["A player who is still in"] = trigger
    if anyones := await steps.anyones_step(drand, state, now):
        calls["Anyone"] = anyones
    return calls


async def _fetched(contracts: ContractClient, address: str, round_id: str) -> RoundProof:
    if not re.fullmatch(r"[0-9]{1,78}|0x[0-9a-f]{1,64}", typed := round_id.strip().lower()):
        raise Problem("ROUND is a number, in decimal or after 0x.")
    if (number := int(typed, 16 if "x" in typed else 10)) >= 2**256:
        raise Problem("ROUND is larger than any round's ID.")
    deployment = await contracts.check(contracts.chain.parse_address(address))
    events = await contracts.chain.nodes.ask(lambda node: whole_round(node, deployment, number))
    if not events:
        raise Problem(f"This contract has no round {typed}.")
    ticker = contracts.chain.ticker
    return RoundProof(deployment=deployment, round_id=number, events=events, ticker=ticker)


def _described(deployment: Deployment) -> str:
    beacon = "drand quicknet" if deployment.beacon.is_quicknet else "a TEST beacon"
    return (
        f"{deployment.kind.title()} is at {deployment.address}: the expected code, {beacon}, "
        f"and a stall window of {deployment.stall_seconds} s."
    )
