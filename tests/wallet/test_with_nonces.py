"""The wallet's paths that Solana never takes: nonces, replacements and gas for sweeps."""

import asyncio
from contextlib import suppress

import pytest

from croupier.chains.interface import HOT_KEY, Unreachable
from croupier.chains.keys import write_mnemonic
from croupier.games.money import Asset
from croupier.sandbox.evm import DEMO_TOKEN, LocalEvm
from croupier.settings import settings_from
from croupier.wallet.custody import coin_of, open_vaults
from croupier.wallet.payouts import payout_by_id
from croupier.wallet.sending import advance
from tests.chains.evm_kit import ETH, adapter
from tests.wallet.bank_kit import Bank

TO = "0x" + "12" * 20


class EvmBank(Bank):
    def finalize(self):
        """The tests do that themselves."""

    async def settle(self):
        for _ in range(8):
            await self.node.finalize()
            await self.round()
            for row in await self.database.rows("SELECT id FROM payouts WHERE finished_at IS NULL"):
                with suppress(Unreachable):  # A node refuses an underpriced resend.
                    await self.step(await payout_by_id(self.database, row["id"]))


@pytest.fixture
async def bank(database, tmp_path):
    write_mnemonic(tmp_path / "mnemonic")
    settings = settings_from(
        {"data_dir": tmp_path, "address_pool": 1, "review_thresholds": {"ETH": 10}}
    )
    async with LocalEvm() as evm:
        chain = adapter(evm.url, stuck_seconds=0)
        vaults = await open_vaults(database, settings, {"local": chain}, embedded_temporal=True)
        await evm.fund(vaults["local"].signer.address(HOT_KEY), 10 * ETH)
        yield EvmBank(database, evm, vaults["local"])
        await chain.close()


async def test_a_token_sweep_gets_its_gas_and_stuck_payouts_are_replaced_at_their_nonces(bank):
    evm, database, coin = bank.node, bank.database, coin_of(bank.vault.chain)
    contract = await evm.deploy(DEMO_TOKEN, "USD", 6)
    await database.execute(
        "INSERT INTO assets (id, ticker, decimals, chain, address)"
        " VALUES ('usd', 'USD', 6, 'local', $1)",
        contract,
    )
    token = await database.one(Asset, "SELECT * FROM assets WHERE id = 'usd'")
    await evm.fund(await bank.address(), 5_000_000, contract)
    await bank.settle()
    assert await evm.balance(bank.hot, contract) == 5_000_000
    assert [await bank.balance(asset=asset) for asset in (token, coin)] == [(5_000_000, 0), (0, 0)]

    await evm.fund(await bank.address(), 4 * ETH)
    await bank.settle()
    payouts = [await bank.withdraw(ETH, TO) for _ in range(3)]
    await evm.rpc("evm_setAutomine", False)
    await asyncio.gather(*(advance(bank.vault, payout) for payout in payouts * 2))
    await evm.rpc("anvil_dropAllTransactions")
    await evm.set_base_fee(20 * 10**9)
    await evm.mine()
    await bank.settle()

    assert await evm.balance(TO) == 3 * ETH
    assert await bank.balance() == (ETH - sum(payout.fee for payout in payouts), 0)
    query = "SELECT count(*), count(DISTINCT nonce) FROM attempts WHERE payout_id = ANY($1)"
    [(attempts, nonces)] = await database.rows(query, [payout.id for payout in payouts])
    assert attempts > nonces == 3
    assert await bank.audit() == []
