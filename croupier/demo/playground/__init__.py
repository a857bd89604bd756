"""A chat page on local Telegram, in which one person plays every seat."""

from croupier.demo.playground.deposits import Faucet
from croupier.demo.playground.server import Playground

__all__ = ["Faucet", "Playground"]
