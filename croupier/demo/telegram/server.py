"""Local Telegram: its users and chats, and the server through which a bot reaches them."""

import secrets
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, Self

from aiohttp import web

from croupier.demo.telegram.chats import SUPERGROUP_IDS, Chat
from croupier.demo.telegram.endpoint import Fault, application
from croupier.demo.telegram.limits import Limits
from croupier.demo.telegram.messages import Message, Press
from croupier.demo.telegram.store import Store
from croupier.demo.telegram.updates import Updates
from croupier.demo.telegram.users import User
from croupier.demo.telegram.webhook import Webhook
from croupier.demo.telegram.wire import ApiError, Json

_BOT_ID = 7000000001


class LocalTelegram:
    """Serves one bot, whatever its token, on a free loopback port.

    `listeners` hear each message or edit of the bot's; `watchers` hear every change to any message.
    """

    token = f"{_BOT_ID}:local-telegram"
    bot_username = "croupier_bot"
    url: str

    def __init__(self, state_dir: Path | None = None, rate_limits: bool = True) -> None:
        self.rate_limits = rate_limits
        self.privacy_mode = True
        self.answer_window = 15.0
        self.flood_errors = 0
        self.calls: Counter[str] = Counter()
        self.faults: dict[str, list[Fault]] = {}
        self.listeners: list[Callable[[Message], object]] = []
        self.watchers: list[Callable[[Message], object]] = []
        self.bot: Json = {
            "id": _BOT_ID,
            "is_bot": True,
            "first_name": "Croupier",
            "username": self.bot_username,
        }
        self.users: dict[int, User] = {}
        self.usernames: dict[str, User] = {}
        self.chats: dict[int, Chat] = {}
        self.messages: dict[int, Message] = {}
        self.store = Store(state_dir)
        self.updates = Updates(self.store)
        self.webhook = Webhook(self.updates)
        self.files: dict[str, tuple[str, bytes]] = self.store.load("file")
        self.commands: dict[str, list[Json]] = self.store.load("commands")
        self._limits = Limits()
        self._presses: OrderedDict[str, Press] = OrderedDict()
        self._runner = web.AppRunner(application(self), access_log=None, shutdown_timeout=1)
        # A random start lets several servers in turn share one bot database.
        self._last_id: int = self.store.load("ids").get("last", 10**10 + secrets.randbelow(10**11))
        self._restore()
        self._serial = max((message.revision for message in self.messages.values()), default=0)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.webhook.delete()
        await self._runner.cleanup()
        self.store.close()

    def add_user(
        self,
        first_name: str,
        username: str | None = None,
        started: bool = True,
        *,
        language: str = "en",
        is_bot: bool = False,
    ) -> User:
        """A user who has `started` has written to the bot before, so it may write to them."""
        user = self.register_user(User(self, self.new_id(), first_name, username, language, is_bot))
        user.save()
        status = "member" if started else "left"
        self.register_chat(Chat(self, user.id, "private", first_name, bot_status=status))
        self.chats[user.id].add_member(user)
        return user

    def add_group(
        self,
        title: str,
        members: Iterable[User] = (),
        admins: Iterable[User] = (),
        supergroup: bool = True,
        forum: bool = False,
        bot_admin: bool = False,
        *,
        announce: bool = False,
    ) -> Chat:
        """A group that has the bot in it. With `announce`, the bot hears that it was added."""
        status = "administrator" if bot_admin else "member"
        group = Chat(
            self,
            (SUPERGROUP_IDS if supergroup else 0) - self.new_id(),
            "supergroup" if supergroup else "group",
            title,
            forum,
            bot_status="left" if announce else status,
            statuses={user.id: "member" for user in members}
            | {user.id: "administrator" for user in admins},
        )
        self.register_chat(group).save()
        if forum:
            # Takes ID 1, which belongs to the General topic and is never a thread's ID.
            group.announce(supergroup_chat_created=True)
        if announce:
            group.set_bot_status(status)
        return group

    def fail(
        self,
        method: str,
        error: int | Literal["drop"],
        times: int = 1,
        when: Callable[[Json], object] | None = None,
        retry_after: int = 1,
    ) -> Fault:
        """Fail calls with an HTTP status or a "drop"; `when` sees each call's parameters."""
        fault = Fault(error, times, when, retry_after)
        self.faults.setdefault(method, []).append(fault)
        return fault

    def redeliver(self, source: Message | User) -> None:
        """Deliver again a message's update, or a user's last message or press."""
        update = source.update if isinstance(source, Message) else source.last_update
        if not update:
            raise LookupError(f"The bot was sent no update for {source!r}")
        self.updates.repeat(update)

    def menu(self, chat: Chat, user: User) -> list[Json]:
        """The commands that this user's app suggests here."""
        scopes = ["all_private_chats" if chat.type == "private" else "all_group_chats", "default"]
        if chat.statuses.get(user.id) == "administrator":
            scopes.insert(0, "all_chat_administrators")
        keys = (f"{scope}:{language}" for scope in scopes for language in (user.language, ""))
        return next((self.commands[key] for key in keys if self.commands.get(key)), [])

    def register_user(self, user: User) -> User:
        self.users[user.id] = user
        if user.username:
            self.usernames[user.username.lower()] = user
        return user

    def register_chat(self, chat: Chat) -> Chat:
        self.chats[chat.id] = chat
        for member in chat.members:
            member.chats[chat.id] = chat
        return chat

    def record(self, message: Message) -> None:
        self.store.put_record("message", message.serial, message)
        for watcher in self.watchers:
            watcher(message)

    def new_id(self) -> int:
        self._last_id += 1
        self.store.put("ids", "last", self._last_id)
        return self._last_id

    def next_serial(self) -> int:
        self._serial += 1
        return self._serial

    def spend(self, chat_id: int | None) -> None:
        if not self.rate_limits:
            return
        try:
            self._limits.spend(chat_id)
        except ApiError:
            self.flood_errors += 1
            raise

    def open_press(self, press: Press) -> str:
        while self._presses and not self.recent_press(next(iter(self._presses))):
            self._presses.popitem(last=False)
        query_id = str(secrets.randbits(63))
        self._presses[query_id] = press
        return query_id

    def recent_press(self, query_id: str) -> Press | None:
        press = self._presses.get(query_id)
        return press if press and time.monotonic() - press.at <= self.answer_window else None

    def _restore(self) -> None:
        for saved in self.store.load("user").values():
            self.register_user(User(self, **saved))
        for saved in self.store.load("chat").values():
            self.register_chat(Chat(self, **saved))
        for saved in self.store.load("message").values():
            self.chats[saved["chat_id"]].remember(Message(self, **saved))
