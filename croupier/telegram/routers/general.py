"""/start, /help and /rules, and the wording of refusals."""

from collections.abc import Iterable

from croupier.games.kinds import KINDS
from croupier.messaging.translator import lines
from croupier.play.house_rules import HouseRules
from croupier.refusal import LONGEST_ECHO, BadInput
from croupier.telegram.context import Request, Visit
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.games.registry import card_of
from croupier.telegram.views.rendering import Button, Draft, Page


async def start(visit: Visit, request: Request) -> None:
    await visit.reply(visit.public("greeting" if visit.group else "welcome"))


async def help_(visit: Visit, request: Request) -> None:
    await visit.reply(visit.public("help"))


async def rules(visit: Visit, request: Request) -> None:
    kinds = [word.lower().lstrip("/") for word in request.words[:1]] or list(KINDS)
    if kinds[0] not in KINDS:
        raise BadInput("no_such_game", typed=kinds[0][:LONGEST_ECHO], games=", ".join(KINDS))
    await visit.reply(visit.public("rules", kinds=kinds, durations=visit.rules.durations))


async def word_welcome(draft: Draft) -> Page:
    link = f"https://t.me/{draft.bot_username}?startgroup=play"
    button = Button(draft.words.plain("button.add_to_group"), url=link)
    return Page(draft.words("general.welcome", chips=draft.settings.daily_chips), [[button]])


async def word_greeting(draft: Draft) -> Page:
    chips = draft.settings.daily_chips
    words, bot = draft.words, draft.bot_username
    text = lines(words("general.greeting", chips=chips, bot=bot), words("rights.settings", bot=bot))
    return Page(
        lines(text, "", (await word_rights(draft)).text) if draft.facts.get("lacks") else text
    )


async def word_rights(draft: Draft) -> Page:
    rights = (draft.words(f"rights.{name}") for name in draft.facts["lacks"])
    return Page(lines(draft.words("rights.lacking", **draft.facts), *rights))


async def word_help(offered: Iterable[Command], draft: Draft) -> Page:
    words = draft.words
    listed = [each.name for each in offered if each.in_groups or each.in_private]
    commands = (words("general.help_line", name=n, does=words(f"menu.{n}")) for n in listed)
    return Page(words("general.help", commands=lines(*commands), bot=draft.bot_username))


async def word_rules(draft: Draft) -> Page:
    settings = HouseRules(durations=draft.facts["durations"]).over(draft.settings)
    games = [card_of(kind).rules(draft.words, settings) for kind in draft.facts["kinds"]]
    if settings.contracts_chain and {"survivor", "ruglette"} & set(draft.facts["kinds"]):
        games.append(draft.words("onchain.rules"))
    stall = draft.words.duration(draft.settings.stall_seconds)
    parts = [part for rules in games for part in (rules, "")]
    return Page(lines(*parts, draft.words("general.fairness", stall=stall)))


async def word_refusal(draft: Draft) -> Page:
    words, facts = draft.words, draft.facts
    cause = words(f"refusal.{facts['reason']}", **facts["facts"])
    key = f"example.{facts['example']}"
    example = words("general.example", example=words(key)) if key in words.texts else None
    return Page(lines(cause, example))


FEATURE = Feature(
    commands=[
        Command("rules", rules, linkable=True),
        Command("help", help_, linkable=True),
        Command("start", start, in_groups=False),
    ],
    wordings={
        "welcome": word_welcome,
        "greeting": word_greeting,
        "rights": word_rights,
        "rules": word_rules,
        "refusal": word_refusal,
    },
)
