import pytest

from croupier.settings import Settings, SettingsError, environment_for, load_settings

BASE = """
CROUPIER_EVM__BASE__CHAIN_ID=8453
CROUPIER_EVM__BASE__RPC_URLS=https://one.example/key-one, https://two.example/?key=two
"""
OTHER = """
CROUPIER_EVM__MY_CHAIN__CHAIN_ID=137
CROUPIER_EVM__MY_CHAIN__RPC_URLS=https://three.example
CROUPIER_EVM__MY_CHAIN__TITLE=Polygon
CROUPIER_EVM__MY_CHAIN__TICKER=POL
CROUPIER_EVM__MY_CHAIN__EXPLORER_URL=https://scan.example/tx/{txid}
CROUPIER_EVM__MY_CHAIN__MAX_FEE_GWEI=0.5
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(text):
        (tmp_path / ".env").write_text(text)
        monkeypatch.setitem(Settings.model_config, "env_file", tmp_path / ".env")
        return load_settings()

    return load


def test_several_chains_are_read_from_the_file_and_a_known_one_needs_two_lines(load):
    settings = load(BASE + OTHER)
    base, other = settings.evm["base"], settings.evm["my_chain"]
    urls = [url.get_secret_value() for url in base.rpc_urls]
    assert urls == ["https://one.example/key-one", "https://two.example/?key=two"]
    assert (base.title, base.ticker, other.ticker) == ("Base", "ETH", "POL")
    assert "key-one" not in repr(settings)


def test_a_variable_overrides_one_line_of_a_chain_and_keeps_the_rest(load, monkeypatch):
    monkeypatch.setenv("CROUPIER_EVM__BASE__MAX_FEE_GWEI", "3")
    chains = load(BASE + OTHER).evm
    assert (chains["base"].chain_id, chains["base"].max_fee_gwei, len(chains)) == (8453, 3, 2)


def test_chains_reach_a_child_process_unchanged(load, monkeypatch):
    settings = load(BASE + OTHER)
    monkeypatch.setenv("CROUPIER_EVM", environment_for(settings)["CROUPIER_EVM"])
    assert load("").evm == settings.evm


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("CROUPIER_EVM__BASE__CHAIN_ID=8453", "CROUPIER_EVM__BASE__RPC_URLS: "),
        (BASE + "CROUPIER_EVM__BASE__MAX_FEE=1", "CROUPIER_EVM__BASE__MAX_FEE: "),
        (BASE + "CROUPIER_EVM__BASE__MAX_FEE_GWEI=0", "CROUPIER_EVM__BASE__MAX_FEE_GWEI: "),
        (BASE + "CROUPIER_EVM__BASE__EXPLORER_URL=https://x.example", "{txid}"),
        (BASE.replace("https://one", "wss://one"), "RPC_URLS: each address must start with"),
        (BASE.replace("8453", "43114"), "CROUPIER_EVM__BASE__TITLE: "),
        (BASE + BASE.replace("BASE", "TWIN"), "have the same CHAIN_ID"),
        (BASE.replace("BASE", "SOLANA"), "is not SOLANA"),
        ("CROUPIER_EVM__CHAIN_ID=1", "CROUPIER_EVM__CHAIN_ID: "),
    ],
)
def test_a_bad_line_is_named_and_no_rpc_address_is_shown(load, text, complaint):
    with pytest.raises(SettingsError) as raised:
        load(text)
    assert complaint in str(raised.value)
    assert "key-one" not in str(raised.value)
