import pytest
from click.testing import CliRunner
from mnemonic import Mnemonic

from croupier.chains.interface import HOT_KEY, UnsafeSetup
from croupier.chains.keys import DEMO_MNEMONIC, is_demo_seed, read_seed, write_mnemonic
from croupier.cli import main
from tests.chains.solana_kit import solana_kit


def test_keys_new_writes_24_private_words_and_never_overwrites_or_shows_them(tmp_path):
    command, path = ["keys", "new", "--data-dir", str(tmp_path)], tmp_path / "mnemonic"
    first = CliRunner().invoke(main, command)
    phrase = path.read_text()
    assert (first.exit_code, path.stat().st_mode & 0o777, len(phrase.split())) == (0, 0o600, 24)
    assert phrase[:20] not in first.output
    assert not is_demo_seed(read_seed(path))
    second = CliRunner().invoke(main, command)
    assert (second.exit_code, path.read_text()) == (1, phrase)
    assert "exists already" in second.output


def test_a_mnemonic_saved_by_another_editor_gives_the_same_keys(tmp_path):
    write_mnemonic(tmp_path / "words", "\ufeff" + DEMO_MNEMONIC.title().replace(" ", "\r\n"))
    assert is_demo_seed(read_seed(tmp_path / "words"))


def test_a_missing_shared_or_mistyped_mnemonic_is_refused_without_being_shown(tmp_path):
    path = tmp_path / "words"
    with pytest.raises(UnsafeSetup, match="keys new"):
        read_seed(path)
    write_mnemonic(path, DEMO_MNEMONIC.replace("junk", "jnuk"))
    with pytest.raises(UnsafeSetup, match="BIP-39") as refusal:
        read_seed(path)
    assert "jnuk" not in str(refusal.value)
    path.chmod(0o644)
    with pytest.raises(UnsafeSetup, match="chmod 600"):
        read_seed(path)


async def test_the_hot_wallet_is_the_first_account_that_an_ordinary_solana_wallet_shows():
    async with solana_kit() as kit:
        signer = kit.chain.signer(Mnemonic.to_seed("abandon " * 11 + "about"))
        assert signer.address(HOT_KEY) == "HAgk14JpMQLgt6rVgv7cBQFJWFto5Dqxi472uT3DKpqk"
