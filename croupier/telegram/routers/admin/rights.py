"""What the bot says when it is added to a group, or loses a right there."""

from aiogram.types import ChatMemberRestricted, ChatMemberUnion, ChatMemberUpdated

from croupier.ledger.models import Group
from croupier.messaging.outbox import OutboxMessage

# A right, as Telegram names it on a restricted member, by the name of its text under `[rights]`.
POSTING = {
    "messages": "can_send_messages",
    "photos": "can_send_photos",
    "documents": "can_send_documents",
}


def messages_about(change: ChatMemberUpdated, group: Group) -> list[OutboxMessage]:
    before, after = change.old_chat_member, change.new_chat_member
    if not _is_in(after):
        return []
    lacks = _lacks(after)
    facts = {"lacks": lacks, "group": group.title}
    is_new = not _is_in(before)
    if not is_new and set(lacks) <= set(_lacks(before)):
        return []
    if "messages" in lacks:
        return [OutboxMessage(kind="rights", facts=facts, user_id=change.from_user.id)]
    return [OutboxMessage(kind="greeting" if is_new else "rights", facts=facts, group_id=group.id)]


def _is_in(member: ChatMemberUnion) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in ("left", "kicked")


def _lacks(member: ChatMemberUnion) -> list[str]:
    if member.status == "administrator":
        return []
    return [*(name for name, right in POSTING.items() if not getattr(member, right, True)), "admin"]
