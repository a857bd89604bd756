"""Settings, from `CROUPIER_*` variables and `.env`."""

from typing import Any

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict
from pydantic_settings import SettingsError as SourceError

from croupier.problem import Problem
from croupier.settings.chains import ChainSettings
from croupier.settings.games import GameSettings
from croupier.settings.services import ServiceSettings

PREFIX = "CROUPIER_"


class SettingsError(Problem):
    """A one-line complaint that names the setting."""


class Settings(ServiceSettings, GameSettings, ChainSettings, BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
        hide_input_in_errors=True,
    )


def load_settings(**overrides: Any) -> Settings:
    try:
        return Settings(**overrides)
    except ValidationError as error:
        first = error.errors()[0]
        complaint = first["msg"].removeprefix("Value error, ")
        # A check across several settings has no location, and names them itself.
        name = f"{PREFIX}{str(first['loc'][0]).upper()}: " if first["loc"] else ""
        raise SettingsError(name + complaint) from None
    except SourceError as error:
        raise SettingsError(str(error)) from None
