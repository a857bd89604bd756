"""Where Telegram, Postgres, Temporal and the beacon are."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import BaseModel, PositiveFloat, SecretStr

from croupier.games.beacon import QUICKNET, BeaconChain


class ServiceSettings(BaseModel):
    data_dir: Path = user_data_path("croupier") / "live"

    bot_token: SecretStr | None = None
    telegram_url: str = "https://api.telegram.org"
    telegram_rate_limits: bool = True

    database_url: SecretStr | None = None
    temporal_address: str | None = None
    temporal_namespace: str = "default"
    temporal_task_queue: str = "croupier"
    sweep_seconds: PositiveFloat = 30

    # The Fernet key under which seeds are sealed.
    seal_key: SecretStr | None = None

    beacon_urls: list[str] = [
        "https://api.drand.sh",
        "https://api2.drand.sh",
        "https://api3.drand.sh",
        "https://drand.cloudflare.com",
    ]
    # Unset means quicknet. Any other chain is a test beacon.
    beacon_public_key: str | None = None
    beacon_genesis_time: int | None = None
    beacon_period: int | None = None
    # How long after a roster closes its beacon round falls due, at least.
    beacon_lead_seconds: float = 2

    @property
    def beacon_chain(self) -> BeaconChain:
        key, genesis, period = self.beacon_public_key, self.beacon_genesis_time, self.beacon_period
        if key is None or genesis is None or period is None:
            return QUICKNET
        return BeaconChain(public_key=key, genesis_time=genesis, period=period)
