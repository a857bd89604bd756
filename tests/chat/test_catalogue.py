"""The catalogue has a text for everything that the code asks of it."""

import re
from pathlib import Path

import croupier
from croupier.chat.catalogue import DEFAULT_LANGUAGE, words_in
from croupier.chat.features import COMMANDS

SOURCE = "\n".join(path.read_text() for path in Path(croupier.__file__).parent.rglob("*.py"))
TEXTS = words_in(DEFAULT_LANGUAGE).texts


def test_every_refusal_has_a_text():
    reasons = set(re.findall(r'(?:Refusal|BadInput)\(\s*"(\w+)"', SOURCE))
    assert len(reasons) > 30
    assert {reason for reason in reasons if f"refusal.{reason}" not in TEXTS} == set()


def test_every_text_that_is_named_exists():
    keys = set(re.findall(r'(?:words|words\.plain)\(\s*"(\w+\.\w+)"', SOURCE))
    assert len(keys) > 30
    assert keys - TEXTS.keys() == set()


def test_every_command_has_a_menu_line():
    assert {name for name in COMMANDS if f"menu.{name}" not in TEXTS} == set()
