"""Finds a game's card and router by the game's name."""

from functools import cache
from importlib import import_module
from typing import Any

from aiogram import Router

from croupier.telegram.routers.games.card import Card


@cache
def card_of(kind: str) -> Card[Any]:
    card: Card[Any] = import_module(f"croupier.telegram.routers.games.{kind}").CARD
    return card


def router_of(kind: str) -> Router:
    router: Router = import_module(f"croupier.telegram.routers.games.{kind}").router
    return router
