"""The playground's way into the support desk."""

from aiohttp import web
from aiohttp.typedefs import Handler

from croupier.demo.playground.table import Table
from croupier.demo.telegram import LocalTelegram
from croupier.settings import Settings

DEMO_OPERATOR = 1


def demo_door(settings: Settings, telegram: LocalTelegram) -> Handler:
    """Signs the playground's visitor in. Its players join the staff, to be second persons."""

    async def enter(_: web.Request) -> web.Response:
        # Loaded only now, to keep the demo's start quick.
        from croupier.db.database import Database
        from croupier.desk.web import signed_in
        from croupier.staff.actions.staff import add_member
        from croupier.staff.audit_log import Role, shell_actor
        from croupier.staff.sign_ins import start_session

        async with Database.open(settings.postgres_url) as database, database.transaction() as tx:
            for player in Table(telegram).players:
                await add_member(tx, shell_actor(), player.id, player.first_name, Role.OPERATOR)
            me = await add_member(tx, shell_actor(), DEMO_OPERATOR, "Demo operator", Role.OPERATOR)
            session = await start_session(tx, me)
        # A browser sends a host's cookies to all of its ports, so the desk gets this one.
        return signed_in(settings.desk_origin, session, settings.desk_origin)

    return enter
