"""/desk, which gives a member of staff a link to sign in with."""

from croupier.messaging.outbox import send
from croupier.refusal import Refusal
from croupier.staff.actions.staff import member_by_id
from croupier.staff.audit_log import record
from croupier.staff.sign_ins import LINK_MINUTES, issue_link
from croupier.telegram.context import Request, Visit
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.views.rendering import Draft, Page


async def desk(visit: Visit, request: Request) -> None:
    member = await member_by_id(visit.database, visit.player.id)
    if member is None:
        raise Refusal("not_staff", id=visit.player.id)
    async with visit.transaction() as tx:
        await record(tx, member.acting("bot"), "issue link", member.user_id)
        await send(tx, visit.secret("desk.link", whisper=False))


async def word_link(draft: Draft) -> Page | None:
    """The link is made as it is sent, so the outbox never holds one."""
    member = await member_by_id(draft.sql, draft.user_id)
    if member is None:
        return None
    url = await issue_link(draft.sql, draft.settings.desk_origin, member)
    return Page(draft.words("desk.link", url=url, life=draft.words.duration(60 * LINK_MINUTES)))


FEATURE = Feature(
    commands=[Command("desk", desk, in_groups=False, in_private=False, linkable=True)],
    wordings={"desk.link": word_link},
)
