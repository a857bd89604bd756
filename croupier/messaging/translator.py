"""Every text that a player reads, from `locales/LANGUAGE/*.toml`."""

import tomllib
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from markupsafe import Markup

TEXTS = Path(__file__).with_name("locales")
DEFAULT_LANGUAGE = "en"
LANGUAGES = sorted(folder.name for folder in TEXTS.iterdir() if folder.is_dir())
LONGEST_NAME = 64


class Translator:
    """Texts are Telegram's HTML. Facts are escaped, unless they are `Markup` already."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.texts = {
            f"{section}.{name}": Markup(text.strip())
            for path in (TEXTS / language).glob("*.toml")
            for section, texts in tomllib.loads(path.read_text("utf-8")).items()
            for name, text in texts.items()
        }

    def __call__(self, key: str, /, **facts: object) -> Markup:
        return self.texts[key].format(**facts)

    def plain(self, key: str, /, **facts: object) -> str:
        """For toasts and buttons, which have no markup."""
        return plain(self(key, **facts))

    def duration(self, seconds: float) -> str:
        for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
            if seconds >= length and seconds % length == 0:
                return self.plain(f"unit.{unit}", count=int(seconds // length))
        return self.plain("unit.seconds", count=f"{seconds:g}")


def translator_for(language: str | None) -> Translator:
    """Takes Telegram's language codes, such as `pt-br`."""
    code = (language or "").partition("-")[0]
    return _load(code if code in LANGUAGES else DEFAULT_LANGUAGE)


_load = cache(Translator)


def plain(text: Markup) -> str:
    return "\n".join(Markup(line).striptags() for line in text.splitlines())


def lines(*parts: str | None) -> Markup:
    """Leaves out None; an empty text is a blank line."""
    return Markup("\n").join(part for part in parts if part is not None)


def listed(parts: Iterable[str]) -> Markup:
    return Markup(", ").join(parts)


def mention(user_id: int, name: str) -> Markup:
    return Markup('<a href="tg://user?id={}">{}</a>').format(user_id, name[:LONGEST_NAME])


def utc(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M:%S} UTC"


def live_time(time: float, style: str = "r") -> Markup:
    """Telegram's apps keep this current, at no cost to the group's message budget."""
    return Markup('<tg-time unix="{}" format="{}">{}</tg-time>').format(int(time), style, utc(time))
