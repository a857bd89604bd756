"""The operator's terms, and flood control."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, NonNegativeInt

from croupier.settings.services import http_url


def _page(url: str) -> str:
    http_url(url)
    return url  # A page's last slash can matter.


class PlayerSettings(BaseModel):
    terms_url: Annotated[str, Field(max_length=500), AfterValidator(_page)] | None = None
    minimum_age: Annotated[int, Field(ge=18, le=99)] | None = None
    # Where players get help, such as a @username or an email address.
    support_contact: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    # The presses, and apart from them the commands, that a player may send in 30 s. 0 lifts it.
    flood_limit: NonNegativeInt = 100

    @property
    def terms(self) -> str | None:
        """What a player must have confirmed, as it is recorded."""
        parts = [self.minimum_age and f"{self.minimum_age}+", self.terms_url]
        return " ".join(part for part in parts if part) or None

    @property
    def terms_not_set(self) -> list[str]:
        """What a main network needs and does not have."""
        needed = ("terms_url", "minimum_age", "support_contact")
        return [f"CROUPIER_{name.upper()}" for name in needed if getattr(self, name) is None]
