import aiohttp
import pytest
from solana.rpc.async_api import AsyncClient
from solana.rpc.core import RPCException
from solana.rpc.models import TokenAccountOpts
from solders.keypair import Keypair
from solders.message import Message
from solders.pubkey import Pubkey
from solders.system_program import transfer
from solders.transaction import VersionedTransaction

from croupier.demo.chains import FAUCET_SOL, HOT_FLOAT, local_chains
from croupier.demo.solana import LocalSolana
from tests.chains.solana_kit import SOL, new_address


async def test_an_ordinary_solana_script_funds_a_wallet_pays_and_reads_back():
    payer, to = Keypair(), Keypair().pubkey()
    async with LocalSolana(slot_seconds=0.1) as node, AsyncClient(node.url) as client:
        assert await client.is_connected()
        await client.confirm_transaction((await client.request_airdrop(payer.pubkey(), SOL)).value)
        step = transfer({"from_pubkey": payer.pubkey(), "to_pubkey": to, "lamports": SOL // 2})
        blockhash = (await client.get_latest_blockhash()).value.blockhash
        message = Message.new_with_blockhash([step], payer.pubkey(), blockhash)
        transaction = VersionedTransaction(message, [payer])
        signature = (await client.send_transaction(transaction)).value
        with pytest.raises(RPCException, match="AlreadyProcessed"):
            await client.send_transaction(transaction)
        mint = node.create_mint()
        node.fund(str(to), 5, mint)
        await node.finalize()

        assert (await client.get_balance(to)).value == SOL // 2
        assert (await client.get_signatures_for_address(to)).value[-1].signature == signature
        assert (await client.get_transaction(signature)).value.transaction.meta.fee == 5_000
        only = TokenAccountOpts(mint=Pubkey.from_string(mint))
        [held] = (await client.get_token_accounts_by_owner(to, only)).value
        assert (await client.get_token_account_balance(held.pubkey)).value.amount == "5"
        assert (await client.get_token_supply(only.mint)).value.amount == "5"
        assert (await client.get_epoch_info()).value.block_height < node.bank.slot
        async with aiohttp.request("GET", node.explorer_url.format(txid=signature)) as page:
            assert "+0.5 SOL" in await page.text()


async def test_the_local_chains_carry_on_from_their_directory(tmp_path):
    address = new_address()
    async with local_chains(tmp_path) as first:
        txid = await first.faucets["SOL"](address)
        # The first is still running, so it has had no chance to save anything on its way out.
        async with local_chains(tmp_path) as second:
            assert second.solana.balance(address) == FAUCET_SOL
            assert second.solana.balance(second.hot_wallets["solana"]) == HOT_FLOAT
            assert second.solana.bank.genesis_hash == first.solana.bank.genesis_hash
            assert second.solana.bank.landed[txid].slot == first.solana.bank.landed[txid].slot
