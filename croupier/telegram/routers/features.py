"""All that the bot offers, in the order of its command menus."""

from functools import partial

from croupier.games.kinds import KINDS
from croupier.telegram.routers import general, questions
from croupier.telegram.routers.account import breaks, desk, language, limits, privacy, terms
from croupier.telegram.routers.admin import settings
from croupier.telegram.routers.games import buttons as games
from croupier.telegram.routers.games import menus, standings, verify
from croupier.telegram.routers.games.registry import card_of
from croupier.telegram.routers.onchain import commands as onchain
from croupier.telegram.routers.wallet import (
    balances,
    cancellations,
    deposits,
    reserves,
    tips,
    wallets,
    withdrawals,
)

FEATURES = [
    menus.FEATURE,
    *(card_of(kind).feature() for kind in KINDS),
    games.FEATURE,
    balances.FEATURE,
    deposits.FEATURE,
    withdrawals.FEATURE,
    wallets.FEATURE,
    cancellations.FEATURE,
    reserves.FEATURE,
    tips.FEATURE,
    terms.FEATURE,
    standings.FEATURE,
    verify.FEATURE,
    limits.FEATURE,
    breaks.FEATURE,
    language.FEATURE,
    privacy.FEATURE,
    settings.FEATURE,
    general.FEATURE,
    desk.FEATURE,
    questions.FEATURE,
    # After the commands that it extends to on-chain rounds, since it takes their place.
    onchain.FEATURE,
]

COMMANDS = {command.name: command for feature in FEATURES for command in feature.commands}
BUTTONS = {name: each for feature in FEATURES for name, each in feature.buttons.items()}
LINKS = {name: each for feature in FEATURES for name, each in feature.links.items()}
LISTENERS = [listener for feature in FEATURES for listener in feature.listeners]
RENDERERS = {kind: each for feature in FEATURES for kind, each in feature.renderers.items()}
RENDERERS["help"] = partial(general.render_help, COMMANDS.values())
