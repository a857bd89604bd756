"""All that the bot offers, in the order of its command menus."""

from functools import partial

from croupier.chat import questions
from croupier.chat.admin import settings
from croupier.chat.cards.registry import card_of
from croupier.chat.commands import (
    balances,
    breaks,
    cancellations,
    deposits,
    desk,
    games,
    general,
    language,
    limits,
    menus,
    privacy,
    reserves,
    standings,
    terms,
    tips,
    verify,
    wallets,
    withdrawals,
)
from croupier.chat.onchain import commands as onchain
from croupier.games.kinds import KINDS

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
WORDINGS = {kind: each for feature in FEATURES for kind, each in feature.wordings.items()}
WORDINGS["help"] = partial(general.word_help, COMMANDS.values())
