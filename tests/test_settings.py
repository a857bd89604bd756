import os
from decimal import Decimal

import pytest
from cryptography.fernet import Fernet

from croupier.demo.beacon import LocalBeacon
from croupier.games.beacon import QUICKNET
from croupier.settings import Settings, SettingsError, environment_for, load_settings

TOKEN = "123456:secret-Token_1"


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(Settings.model_config, "env_file", ".env")
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "text",
    [
        "CROUPIER_BOT_TOKEN={token}\nCROUPIER_BEACON_URLS=http://a,http://b",
        "\ufeffCROUPIER_BOT_TOKEN={token}\r\nCROUPIER_BEACON_URLS=http://a,http://b\r\n",
        "CROUPIER_BOT_TOKEN=\"{token}\"\nCROUPIER_BEACON_URLS='http://a/, http://b/,'",
        '  CROUPIER_BOT_TOKEN = " {token}\u00a0"  \n\nCROUPIER_BEACON_URLS = http://a , http://b ',
        "# mine\nexport CROUPIER_BOT_TOKEN={token} # new\ncroupier_beacon_urls=http://a,http://b",
        'CROUPIER_BOT_TOKEN={token}\nCROUPIER_BEACON_URLS=["http://a", "http://b"]',
        "CROUPIER_BOT_TOKEN={token}\nCROUPIER_BEACON_URLS=http://a,http://b\nOTHER=1\nSEAL_KEY=x",
        "CROUPIER_BOT_TOKEN={token}\nCROUPIER_BEACON_URLS=http://a,http://b\nCROUPIER_SEAL_KEY= #",
    ],
)
def test_a_dotenv_file_loads_the_same_however_it_was_typed_or_saved(dotenv, text):
    dotenv.write_bytes(text.format(token=TOKEN).encode())
    assert load_settings() == Settings(bot_token=TOKEN, beacon_urls=["http://a", "http://b"])


def test_any_setting_can_be_kept_in_a_file_of_its_own(dotenv):
    files = {"token": f"\ufeff{TOKEN}\r\n", "urls": "http://a/key\nhttp://b\n", "empty": "\n"}
    for name, content in files.items():
        dotenv.with_name(name).write_bytes(content.encode())
    dotenv.write_text(
        "CROUPIER_BOT_TOKEN_FILE=token\nCROUPIER_SEAL_KEY_FILE=empty\nCROUPIER_MNEMONIC_FILE=token\n"
        "CROUPIER_EVM__BASE__CHAIN_ID=8453\nCROUPIER_EVM__BASE__RPC_URLS_FILE=urls"
    )
    base = {"chain_id": 8453, "rpc_urls": ["http://a/key", "http://b"]}
    assert load_settings() == Settings(bot_token=TOKEN, mnemonic_file="token", evm={"base": base})


def test_a_variable_wins_over_the_file(dotenv, monkeypatch):
    dotenv.write_text("CROUPIER_SWEEP_SECONDS=1\nCROUPIER_TEMPORAL_NAMESPACE=mine")
    monkeypatch.setenv("CROUPIER_SWEEP_SECONDS", "2")
    assert load_settings() == Settings(sweep_seconds=2, temporal_namespace="mine")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"A=1\n\nCROUPIER_BOT_TOKEN: 1:secret", "line 3: expected NAME=value"),
        (b'CROUPIER_BOT_TOKEN="1:secret', "line 1: expected NAME=value"),
        (b"CROUPIER_BOT_TOKEN", "line 1: expected NAME=value"),
        ("CROUPIER_BOT_TOKEN=1:secret".encode("utf-16"), "save this file as UTF-8"),
        (b"CROUPIER_BOT_TOKEN_FILE=1:secret", "BOT_TOKEN_FILE: cannot read"),
        (b"CROUPIER_BOT_TOKEN=1:secret\nCROUPIER_BOT_TOKEN_FILE=token", "give only one"),
        (b"CROUPIER_WEBHOOK_URL=https://example.org", "WEBHOOK_SECRET: a webhook needs one"),
        (b"CROUPIER_TOKEN=1:secret", "Did you mean .*CROUPIER_BOT_TOKEN"),
        (b"CROUPIER_DAILY_CAPS=DD=5,000", "DAILY_CAPS: .* no comma in a number"),
        (b"CROUPIER_DAILY_CAPS=SOL=1 DD=2", "DAILY_CAPS: .* with commas between"),
        (b"CROUPIER_OPERATOR_IDS=@ann", "OPERATOR_IDS: expected user IDs"),
    ],
)
def test_a_line_that_would_be_passed_over_is_refused(dotenv, content, complaint):
    dotenv.write_bytes(content)
    with pytest.raises(SettingsError, match=complaint) as refusal:
        load_settings()
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CROUPIER_BOT_TOKEN", "secret"),
        ("CROUPIER_BOT_TOKEN", "bot1:secret"),
        ("CROUPIER_BOT_TOKN", "1:secret"),
        ("CROUPIER_SEAL_KEY", "secret"),
        ("CROUPIER_WEBHOOK_SECRET", "secret"),
        ("CROUPIER_WEBHOOK_URL", "http://example.org"),
        ("CROUPIER_TEMPORAL_TLS_CA", "ca.pem"),
        ("CROUPIER_TEMPORAL_TLS_KEY", "secret"),
        ("CROUPIER_TELEGRAM_URL", "localhost:8081"),
        ("CROUPIER_TELEGRAM_URL", "http://localhost:secret"),
        ("CROUPIER_DATABASE_URL", "mysql://me:secret@host/db"),
        ("CROUPIER_DATABASE_URL", "postgresql://me:secret/2@host/db"),
        ("CROUPIER_TEMPORAL_ADDRESS", "http://localhost:7233"),
        ("CROUPIER_BEACON_URLS", "https://api.drand.sh,api2.drand.sh"),
        ("CROUPIER_BEACON_URLS", '["https://api.drand.sh"'),
        ("CROUPIER_BEACON_URLS", ","),
        ("CROUPIER_BEACON_PERIOD", "1"),
        ("CROUPIER_BEACON_LEAD_SECONDS", "1.9"),
        ("CROUPIER_BEACON_LEAD_SECONDS", "nan"),
        ("CROUPIER_SWEEP_SECONDS", "30s"),
        ("CROUPIER_SWEEP_THRESHOLDS", "SOL"),
        ("CROUPIER_TELEGRAM_RATE_LIMITS", "false"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_value(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=name) as refusal:
        load_settings()
    assert "\n" not in str(refusal.value)
    assert "secret" not in str(refusal.value)


def test_the_beacon_is_quicknet_unless_a_test_beacon_is_given():
    local = LocalBeacon()
    local.url = "http://127.0.0.1:1"
    assert Settings().beacon_chain == QUICKNET
    assert Settings(**local.settings, beacon_lead_seconds=0).beacon_chain == local.chain


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_each_usual_spelling_of_a_database_url_is_taken(scheme):
    settings = Settings(database_url=f"{scheme}://me@host/db")
    assert settings.database_url.get_secret_value() == "postgresql://me@host/db"


def test_a_child_process_loads_exactly_the_settings_it_is_given(monkeypatch):
    monkeypatch.setenv("CROUPIER_SWEEP_THRESHOLDS", "sol=0.5, DD = 100")
    settings = load_settings(
        bot_token=TOKEN,
        seal_key=Fernet.generate_key().decode(),
        solana_rpc_urls=["http://127.0.0.1:1/?key=secret"],
        telegram_url="http://127.0.0.1:2",
        telegram_rate_limits=False,
    )
    assert settings.sweep_thresholds == {"SOL": Decimal("0.5"), "DD": 100}
    monkeypatch.setenv("CROUPIER_TEMPORAL_NAMESPACE", "stray")
    monkeypatch.setattr(os, "environ", environment_for(settings))
    assert load_settings() == settings


@pytest.mark.parametrize(("typed", "network"), [("Devnet", "devnet"), ("mainnet-beta", "mainnet")])
def test_solanas_networks_are_known_by_their_usual_names(monkeypatch, typed, network):
    monkeypatch.setenv("CROUPIER_SOLANA_NETWORK", typed)
    assert load_settings().solana_network == network
