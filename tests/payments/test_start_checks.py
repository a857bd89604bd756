import pytest

from croupier.chains.connect import open_chains
from croupier.chains.interface import Unreachable, UnsafeSetup
from croupier.chains.keys import write_mnemonic
from croupier.chains.solana.rpc import GENESIS_HASHES
from croupier.demo.solana import LocalSolana
from croupier.payments.custody import open_vaults
from tests.payments.bank_kit import solana_settings


@pytest.fixture
async def node():
    async with LocalSolana(slot_seconds=3600) as node:
        yield node


@pytest.fixture
def start(database, node, tmp_path):
    async def start(embedded=False, **changes):
        settings = solana_settings(node, tmp_path, **changes)
        async with open_chains(settings) as chains:
            vaults = await open_vaults(database, settings, chains, embedded_temporal=embedded)
            await vaults["solana"].verify()

    return start


@pytest.fixture
def own_key(tmp_path):
    write_mnemonic(tmp_path / "own")
    return {"mnemonic_file": tmp_path / "own"}


async def test_a_main_network_needs_a_real_key_beacon_temporal_and_terms(
    start, node, own_key, beacon
):
    node.faults.genesis_hash = GENESIS_HASHES["mainnet"]
    terms = {"terms_url": "https://example.org", "minimum_age": 18, "support_contact": "@help"}
    fit = own_key | terms | {"solana_network": "mainnet"}
    for flaw, complaint in (
        ({"mnemonic_file": None}, "demo key"),
        (beacon.settings, "test beacon"),
        ({"embedded": True}, "embedded"),
        *(({name: None}, f"set CROUPIER_{name.upper()}") for name in terms),
        ({"solana_network": "devnet"}, "on the mainnet network"),
    ):
        with pytest.raises(UnsafeSetup, match=complaint):
            await start(**fit | flaw)
    await start(**fit)


async def test_a_database_keeps_to_its_mnemonic_and_its_network(start, node, own_key):
    await start()
    with pytest.raises(UnsafeSetup, match="not the mnemonic"):
        await start(**own_key)
    node.faults.genesis_hash = GENESIS_HASHES["devnet"]
    with pytest.raises(UnsafeSetup, match="another Solana network"):
        await start(solana_network="devnet")


async def test_a_mistyped_fee_address_is_refused(start):
    with pytest.raises(UnsafeSetup, match="house address"):
        await start(solana_house_address="0x" + "ab" * 20)


async def test_a_chain_that_is_down_is_not_used_unchecked(start, node):
    node.down = {node.url, node.backup_url}
    with pytest.raises(Unreachable):
        await start()
