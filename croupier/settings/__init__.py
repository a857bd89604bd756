"""Settings, from `CROUPIER_*` variables and `.env`."""

import json
import os
from pathlib import Path
from typing import Any

from pydantic import SecretStr, ValidationError
from pydantic_core import to_jsonable_python

from croupier.settings.model import PREFIX, Settings, SettingsError, variable
from croupier.settings.variables import given_settings

__all__ = ["PREFIX", "Settings", "SettingsError", "given_settings", "variable"]


def load_settings(**overrides: Any) -> Settings:
    return settings_from(given_settings() | overrides)


def settings_from(values: dict[str, Any]) -> Settings:
    """Settings from `values` and the defaults, whatever the environment says."""
    try:
        return Settings(**values)
    except ValidationError as error:
        first = error.errors()[0]
        complaint = first["msg"].removeprefix("Value error, ")
        # A check across several settings has no location, and names them itself.
        place = first["loc"][: 3 if first["loc"][:1] == ("evm",) else 1]
        name = f"{variable('__'.join(map(str, place)))}: " if place else ""
        raise SettingsError(name + complaint) from None


def revealed(settings: Settings) -> dict[str, Any]:
    """The settings that were given, as JSON values, with their secrets in the clear."""

    def reveal(value: object) -> object:
        if isinstance(value, SecretStr):
            return value.get_secret_value()
        if isinstance(value, Path):
            return str(value.expanduser().absolute())
        return to_jsonable_python(value)

    given = settings.model_dump(exclude_unset=True, exclude_none=True)
    values: dict[str, Any] = json.loads(json.dumps(given, default=reveal))
    return values


def environment_for(settings: Settings) -> dict[str, str]:
    """This process's environment, with exactly these settings as its `CROUPIER_*` variables."""
    others = {
        name: text for name, text in os.environ.items() if not name.upper().startswith(PREFIX)
    }
    return others | {
        variable(field): value if isinstance(value, str) else json.dumps(value)
        for field, value in revealed(settings).items()
    }
