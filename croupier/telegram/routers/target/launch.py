"""What must hold before a Target starts, and starting it."""

from croupier.db.database import Tx
from croupier.games.target import hide
from croupier.ledger.assets import enabled_assets
from croupier.ledger.models import Group
from croupier.play.tables.dealer import require_room
from croupier.refusal import Refusal
from croupier.telegram.context import Visit
from croupier.telegram.groups import note_bot_rank
from croupier.telegram.routers.seating import require_starter
from croupier.telegram.routers.target.choices import Plan, Step

KIND = "target"


async def check_chat(visit: Visit, group: Group, topic: int | None) -> None:
    """That there is room for a Target, and that typed guesses will reach the bot."""
    async with visit.database.transaction() as tx:
        await require_room(tx, KIND, group.id, topic)
    await require_starter(visit, group)
    services = visit.services
    bot = await services.member(group.telegram_id, services.bot.id)
    if bot is None or bot.status not in ("administrator", "member"):
        raise Refusal("bot_cannot_post")
    is_admin = bot.status == "administrator"
    # Receipts depend on this, and Telegram announces only changes to it.
    await note_bot_rank(visit.database, group.id, is_admin)
    if not is_admin and not await _reads_all_messages(visit):
        raise Refusal("bot_cannot_hear")


async def check_creator(visit: Visit, group: Group, seconds: int) -> None:
    member = await visit.services.member(group.telegram_id, visit.player.id)
    status = member.status if member else None
    if status in ("left", "kicked"):
        raise Refusal("not_in_group")
    limit = visit.settings.target_member_longest_seconds
    if seconds > limit and status not in ("creator", "administrator"):
        raise Refusal("only_admins_so_long", limit=visit.words.duration(limit))


async def check_launch(visit: Visit, group: Group, topic: int | None, plan: Plan) -> None:
    """Asks Telegram, so it comes before the transaction."""
    if plan.token not in await enabled_assets(visit.database):
        raise Refusal("asset_disabled", ticker=plan.token.ticker)
    await check_chat(visit, group, topic)
    await check_creator(visit, group, plan.answers[Step.DURATION])


async def launch(tx: Tx, visit: Visit, group: Group, topic: int | None, plan: Plan) -> str:
    terms = plan.terms(visit.settings)
    hidden = b"" if terms.is_drawn else hide(plan.answers[Step.TARGET])
    table = await visit.services.dealer.open(
        tx, KIND, terms, visit.player.id, group.id, topic, hidden=hidden
    )
    return table.game.id


async def _reads_all_messages(visit: Visit) -> bool:
    """Asked each time, since the operator can change it at @BotFather."""
    return bool((await visit.services.bot.get_me(request_timeout=3)).can_read_all_group_messages)
