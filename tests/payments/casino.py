"""The real bot and worker on the local chains, with what players do about money."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

from croupier.demo.chains import LocalChains, local_chains
from tests.chains.solana_kit import SOL, new_address
from tests.harness import Croupier, has_button, until

UNPAID = """
SELECT coalesce(sum(balance), 0) FROM accounts WHERE kind IN ('developer', 'house', 'withdrawal')
"""


@dataclass
class Casino:
    croupier: Croupier
    chains: LocalChains

    async def ask(self, user, command, wanted=""):
        return await self.croupier.ask(user, user.private, command, wanted)

    async def deposit(self, user, lamports):
        card = await self.ask(user, "/deposit SOL", has_button("Copy"))
        self.chains.solana.fund(card.button("Copy").copy_text, lamports)
        await user.private.wait_for("has arrived", after=card)
        return card.button("Copy").copy_text

    async def table(self, count, lamports=10 * SOL):
        group, players = self.croupier.table(count)
        await asyncio.gather(*(self.deposit(player, lamports) for player in players))
        return group, players

    async def withdraw(self, user, amount):
        """To a new address, with Confirm tapped twice."""
        to = new_address()
        quote = await self.ask(user, f"/withdraw {amount} SOL {to}", has_button("Confirm"))
        await asyncio.gather(user.press(quote, "Confirm"), user.press(quote, "Confirm"))
        return to

    async def fees_on_chain(self):
        """The developer's and the house's SOL, once nothing is left to pay out."""

        async def all_paid():
            return not await self.croupier.database.value(UNPAID)

        await until(all_paid, 90)
        settings, solana = self.croupier.settings, self.chains.solana
        payees = (settings.solana_developer_address, settings.solana_house_address)
        return [solana.balance(address) for address in payees]


@asynccontextmanager
async def open_casino(start_croupier, folder, **settings):
    async with (
        local_chains(folder) as chains,
        start_croupier(**chains.settings | settings) as croupier,
    ):
        yield Casino(croupier, chains)
