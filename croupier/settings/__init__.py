"""Settings, from `CROUPIER_*` variables and `.env`."""

import difflib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream
from pydantic import SecretStr, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python
from pydantic_settings import (
    BaseSettings,
    DotEnvSettingsSource,
    EnvSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from croupier.problem import Problem
from croupier.settings.chains import ChainSettings
from croupier.settings.desk import DeskSettings
from croupier.settings.evm import EVM_VARIABLE, EvmSettings, with_chain_variables
from croupier.settings.games import GameSettings
from croupier.settings.players import PlayerSettings
from croupier.settings.services import ServiceSettings
from croupier.settings.target import TargetSettings
from croupier.settings.treasury import TreasurySettings

PREFIX = "CROUPIER_"


class SettingsError(Problem):
    """A one-line complaint that names the setting."""


class Settings(
    ServiceSettings,
    GameSettings,
    TargetSettings,
    PlayerSettings,
    ChainSettings,
    EvmSettings,
    DeskSettings,
    TreasurySettings,
    BaseSettings,
):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
        allow_inf_nan=False,
        hide_input_in_errors=True,
    )

    @property
    def alert_chats(self) -> list[int]:
        return [*self.operator_ids, *([self.staff_chat_id] if self.staff_chat_id else [])]

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], *_: Any, **sources: Any
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Only what is passed. `load_settings` adds the environment, which a demo must not."""
        return (sources["init_settings"],)


class _Variables(EnvSettingsSource):
    def decode_complex_value(self, field_name: str, field: FieldInfo, value: Any) -> Any:
        """Lists are `a,b` and tables `a=1,b=2`, unless they are JSON."""
        if NoDecode in field.metadata:
            return value
        if value.lstrip().startswith(("[", "{")):
            try:
                return json.loads(value)
            except ValueError as error:
                raise SettingsError(f"{variable(field_name)}: invalid JSON: {error}") from None
        items = [item.strip() for item in value.split(",") if item.strip()]
        if not str(field.annotation).startswith("dict"):
            return items
        pairs = (item.partition("=") for item in items)
        return {key.strip(): entry.strip() for key, _, entry in pairs}

    def __call__(self) -> dict[str, Any]:
        self.env_vars = _with_files_read(self.env_vars)
        for name in self.env_vars:
            _check_known(name.upper())
        return super().__call__()


class _DotEnv(_Variables, DotEnvSettingsSource):
    def _read_env_file(self, file_path: Path) -> Any:
        """Refuses a line of ours that the parser would pass over."""
        try:
            with file_path.open(encoding=self.env_file_encoding) as file:
                lines = list(parse_stream(file))
        except UnicodeError:
            raise SettingsError(f"{file_path}: save this file as UTF-8") from None
        for line in lines:
            text = line.original.string
            if (line.error or (line.key and line.value is None)) and PREFIX in text.upper():
                number = line.original.line + text.removesuffix(text.lstrip()).count("\n")
                raise SettingsError(f"{file_path}, line {number}: expected NAME=value")
        return super()._read_env_file(file_path)


def variable(field: str) -> str:
    return PREFIX + field.upper()


def _is_setting(name: str) -> bool:
    field = name.removeprefix(PREFIX).lower()
    return name.startswith(PREFIX) and (
        field in Settings.model_fields or bool(EVM_VARIABLE.match(name))
    )


def _with_files_read(variables: Mapping[str, str | None]) -> dict[str, str | None]:
    """`NAME_FILE=path` stands for `NAME` with that file's content. An empty file sets nothing."""
    read = dict(variables)
    for name, path in variables.items():
        plain = name.removesuffix("_file")
        if path and plain != name and _is_setting(plain.upper()):
            if plain in variables:
                raise SettingsError(f"{plain.upper()} and {name.upper()}: give only one")
            del read[name]
            if content := _content_of(name.upper(), Path(path.strip())):
                read[plain] = content
    return read


def _content_of(name: str, path: Path) -> str:
    try:
        return path.expanduser().read_text(encoding="utf-8-sig").strip()
    except UnicodeError:
        raise SettingsError(f"{name}: save that file as UTF-8") from None
    except OSError as error:
        # Not the path, which may be the secret itself, put here by mistake.
        raise SettingsError(f"{name}: cannot read that file ({error.strerror})") from None


def _check_known(name: str) -> None:
    field = name.removeprefix(PREFIX).lower()
    if name.startswith(PREFIX) and not _is_setting(name):
        if field.startswith("evm_"):
            raise SettingsError(f"{name}: write it like {PREFIX}EVM__BASE__CHAIN_ID")
        nearest = difflib.get_close_matches(field, Settings.model_fields, n=2, cutoff=0)
        guesses = " or ".join(map(variable, nearest))
        raise SettingsError(f"{name}: no such setting. Did you mean {guesses}?")


def given_settings() -> dict[str, Any]:
    """What the variables and `.env` say, not yet validated. A variable wins over the file."""
    file, variables = _DotEnv(Settings, dotenv_filtering="only_existing"), _Variables(Settings)
    return with_chain_variables(file() | variables(), {**file.env_vars, **variables.env_vars})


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
