"""A chat page on local Telegram, in which one person plays every seat."""

from croupier.sandbox.playground.deposits import Faucet
from croupier.sandbox.playground.server import Playground

__all__ = ["Faucet", "Playground"]
