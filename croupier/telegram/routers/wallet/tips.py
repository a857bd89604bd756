"""/tip, by reply or by username. Where a Target runs, a tip to no person is a guess."""

from datetime import UTC, datetime, timedelta

from croupier.ledger.models import Player
from croupier.messaging.outbox import Fallback, send
from croupier.payments.tips import tip
from croupier.players.people import player_by_username
from croupier.players.policies import Act
from croupier.refusal import LONGEST_ECHO, BadInput, Refusal
from croupier.telegram.context import Request, Toast, Visit
from croupier.telegram.routers.arguments import join_thousands, read_money, refuse_extra
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.questions import Ask, confirmation
from croupier.telegram.routers.target.guesses import guess_command, tip_as_guess
from croupier.telegram.views.rendering import Draft, Page

# For this long after a username changed hands, people may still mean its former owner.
USERNAME_SETTLES = timedelta(days=30)


async def tip_command(visit: Visit, request: Request) -> Toast | None:
    usernames = [word.rstrip(",.:!") for word in request.words if word.startswith("@")]
    if not usernames and request.person is None and (guess := await tip_as_guess(visit, request)):
        return await guess_command(visit, guess)
    await _tip_person(visit, request, usernames)
    return None


async def _tip_person(visit: Visit, request: Request, usernames: list[str]) -> None:
    links_somebody = request.person is not None and request.replied_message is None
    if len(usernames) + links_somebody > 1:
        raise BadInput("tip_one_person")
    named = await _named(visit, usernames[0]) if usernames else None
    if named is None and request.person_is_nobody:
        raise Refusal("tip_to_nobody")
    recipient = named.id if named else request.person
    if recipient is None:
        raise BadInput("tip_to_whom")
    words = [word for word in request.words if word[0] != "@" and word.lower() != "to"]
    request = request.model_copy(update={"words": [*join_thousands(words), *usernames]})
    money = await read_money(visit, request)
    visit.rules.check_asset(money.asset)
    refuse_extra([word for word in money.rest if word not in usernames])
    if named and not await _surely_holds_username(visit, named):
        letter = visit.personal(
            "ask.tip", amount=str(money), username=usernames[0], name=named.name, id=named.id
        )
        # The answer pays the person who was shown, whoever holds the name by then.
        exact = [money.asset.figure(money.units), money.asset.ticker]
        options = confirmation(visit, request, words=exact, person=named.id, person_is_nobody=False)
        raise Ask(letter, options)
    receipt = visit.personal("tip", amount=str(money), sender=visit.player.id, recipient=recipient)
    route = receipt.route.model_copy(update={"whisper": False, "fallback": Fallback.NOTHING})
    notice = receipt.model_copy(update={"user_id": recipient, "route": route})
    async with visit.transaction() as tx:
        await visit.admit(tx, Act.TIP, money.asset, amount=money.units, recipient=recipient)
        await tip(tx, visit.arrival.key, visit.player.id, recipient, money.asset, money.units)
        await send(tx, receipt, notice)


async def _named(visit: Visit, username: str) -> Player:
    player = await player_by_username(visit.database, username)
    if player is None:
        raise BadInput("username_unknown", typed=username[:LONGEST_ECHO])
    return player


async def _surely_holds_username(visit: Visit, player: Player) -> bool:
    changed_at = player.username_changed_at
    if changed_at and datetime.now(UTC) - changed_at < USERNAME_SETTLES:
        return False
    chat_id = visit.group.telegram_id if visit.group else player.id
    member = await visit.services.member(chat_id, player.id)
    return member is not None and member.user.username == player.username


async def word_tip(draft: Draft) -> Page:
    sender, recipient = draft.facts["sender"], draft.facts["recipient"]
    names = await draft.names([sender, recipient])
    return Page(
        draft.words(
            "tip.done",
            amount=draft.facts["amount"],
            sender=names(sender),
            recipient=names.mention(recipient),
        )
    )


FEATURE = Feature(commands=[Command("tip", tip_command)], wordings={"tip": word_tip})
