"""Assets, and amounts as they are shown."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer

# Base units. JSON holds them as text, because most JSON tools round large numbers.
Units = Annotated[int, Field(ge=0, lt=10**78), PlainSerializer(str, when_used="json")]
Name = Annotated[str, Field(max_length=256)]


class Asset(BaseModel):
    """Play money has no chain, and a chain's own coin has no address. The ticker is a label."""

    model_config = ConfigDict(frozen=True)

    id: Name
    ticker: Name
    decimals: int = Field(ge=0, le=36)
    chain: Name | None = None
    address: Name | None = None

    @property
    def is_play_money(self) -> bool:
        return self.chain is None

    @property
    def usual_stakes(self) -> list[int]:
        """What buttons offer. A chain's own coin is worth far more than a chip or a token."""
        one: int = 10**self.decimals
        small = one // 100 if self.chain and not self.address else 10 * one
        return [small, 5 * small, 10 * small]

    def figure(self, units: int) -> str:
        """The exact amount, in a form that the amount parser reads back."""
        whole, part = divmod(abs(units), 10**self.decimals)
        fraction = f".{part:0{self.decimals}}".rstrip("0") if part else ""
        return f"{'-' if units < 0 else ''}{whole}{fraction}"

    def show(self, units: int) -> str:
        whole, point, fraction = self.figure(units).partition(".")
        # "1,000" could be read two ways; "1,000,000" cannot.
        if abs(int(whole)) >= 1_000_000:
            whole = f"{int(whole):,}"
        return f"{whole}{point}{fraction} {self.ticker}"


CHIP = Asset(id="CHIP", ticker="CHIP", decimals=2)
