"""Prints the contracts' gas table, measured on anvil: `python -m bench.gas`."""

import asyncio
from contextlib import closing

from croupier.chains.contracts import code
from croupier.demo.evm.anvil import running_anvil
from croupier.games.onchain.round import ONCHAIN_KINDS
from croupier.games.onchain.survivor import FEE
from tests.contracts.kit import STALL, Anvil, Ruglette, Survivor


def survivor_gas(game: Survivor, seats: int = 100) -> dict[str, int]:
    """In a contract's first round, whose storage is all new and so costs most."""
    anvil = game.anvil
    players = [anvil.player() for _ in range(seats)]
    gas = {"Survivor: `createRoom`": game.send(players[0], "createRoom")}
    joins = [game.send(player, "joinGame", value=FEE) for player in players[::2]]
    joins += [game.send(anvil.stranger, "joinFor", 1, each, value=FEE) for each in players[1::2]]
    gas["Survivor: join"] = max(joins)
    gas["Survivor: trigger of 20"] = game.trigger(1, players[0], 20)
    triggers = []
    while (state := game.state(1)).payouts is None:
        triggers.append(game.trigger(1, state.alive[len(triggers) % len(state.alive)]))
    gas["Survivor: trigger of 1"] = max(triggers[:-1])
    gas["Survivor: trigger of 1 that ends the round and pays the prize"] = triggers[-1]
    gas["Survivor: claim of a reward"] = game.send(players[0], "claimRefund")
    game.send(players[0], "createRoom")
    rewarded = next(player for player in state.rewards if player != players[0])
    gas["Survivor: join, with a reward unclaimed"] = game.send(rewarded, "joinGame", value=FEE)
    return gas


def ruglette_gas(game: Ruglette) -> dict[str, int]:
    anvil = game.anvil
    players = [anvil.player() for _ in range(100)]
    opening = game.send(players[0], "createRoom", 2, 1, anvil.now + 1, value=FEE)
    gas = {"Ruglette: `createRoom`, with the first seat": opening}
    for losers in (1, 99):
        round_id = game.seat(players[:-1], 100, losers)
        gas["Ruglette: join"] = game.send(players[0], "joinFor", round_id, players[-1], value=FEE)
        gas[f"Ruglette: draw of {losers} from 100 seats"] = game.draw(round_id)
        pushing = game.send(players[0], "pushPayouts", round_id)
        gas[f"Ruglette: payouts to {100 - losers} of 100 seats"] = pushing
    return gas


def deployment_gas(anvil: Anvil) -> dict[str, int]:
    gas = {}
    for kind in ONCHAIN_KINDS:
        creation = code.creation_code(kind, anvil.beacon.chain, STALL + 1)
        receipt = anvil.send(anvil.stranger, code.FACTORY, code.SALT + creation)
        gas[f"{kind.title()}: deployment"] = int(receipt["gasUsed"], 16)
    return gas


async def main() -> None:
    async with running_anvil(31337, "prague") as url:
        with closing(Anvil(url)) as anvil:
            gas = survivor_gas(anvil.deploy("survivor")) | ruglette_gas(anvil.deploy("ruglette"))
            gas |= deployment_gas(anvil)
    print("| Transaction | Gas |\n|---|---:|")
    for name, used in gas.items():
        print(f"| {name} | {used:,} |")


if __name__ == "__main__":
    asyncio.run(main())
