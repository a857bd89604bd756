"""Where the support desk listens, and where staff reach it."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, Field

from croupier.settings.services import LOOPBACK, HttpUrl

OWN_HOSTS = (LOOPBACK, "localhost", "::1")


def _safe_origin(url: str) -> str:
    parts = urlsplit(url)
    if parts.path or parts.query or parts.fragment or parts.username:
        raise ValueError(
            "expected only a scheme, a host and a port, as in https://desk.example.org"
        )
    if parts.scheme == "http" and parts.hostname not in OWN_HOSTS:
        raise ValueError("needs https://, or sign-ins would cross the network in the clear")
    return url.lower().removesuffix(":443" if parts.scheme == "https" else ":80")


class DeskSettings(BaseModel):
    desk_host: str = LOOPBACK
    desk_port: int = Field(8780, ge=1, le=65535)
    # What staff type into a browser, if a proxy or a tunnel makes that differ.
    desk_url: Annotated[HttpUrl, AfterValidator(_safe_origin)] | None = None

    @property
    def desk_origin(self) -> str:
        host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(self.desk_host, self.desk_host)
        return self.desk_url or f"http://{f'[{host}]' if ':' in host else host}:{self.desk_port}"
