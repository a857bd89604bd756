"""The watchdog, the cold addresses, and how much may leave without a person."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, PositiveFloat

from croupier.settings.chains import Thresholds


class TreasurySettings(BaseModel):
    # For paying everyone out after Telegram has banned the bot. Messages wait.
    without_telegram: bool = False
    solvency_seconds: PositiveFloat = 60
    gas_floors: Thresholds = {}
    review_thresholds: Thresholds = {}
    daily_caps: Thresholds = {}
    hot_ceilings: Thresholds = {}
    # By the chain's name.
    cold_addresses: Annotated[
        dict[str, str], AfterValidator(lambda given: {k.lower(): v for k, v in given.items()})
    ] = {}
