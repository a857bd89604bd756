"""The only pages that need no session."""

from aiohttp import web

from croupier.db.database import Tx
from croupier.desk.rendering import html
from croupier.desk.web import (
    DATABASE,
    ORIGIN,
    Call,
    form,
    is_from_elsewhere,
    routes,
    signed_in,
)
from croupier.staff.sign_ins import end_session, holder_of_link, redeem_link

SPENT = "That link has been used, or has expired."


@routes.get("/login")
async def offer(request: web.Request) -> web.Response:
    token = request.query.get("token", "")
    if member := await holder_of_link(request.app[DATABASE], token):
        return html("sign_in.html", member=member, token=token)
    return html("signed_out.html", 401, why=SPENT if token else None)


@routes.post("/login")
async def sign_in(request: web.Request) -> web.Response:
    if is_from_elsewhere(request):
        return html("signed_out.html", 403, why="That form came from another site.")
    token = str((await request.post()).get("token", ""))
    async with request.app[DATABASE].transaction() as tx:
        session = await redeem_link(tx, token)
    if session is None:
        return html("signed_out.html", 401, why=SPENT)
    return signed_in(request.app[ORIGIN], session)


@form("/logout")
async def sign_out(call: Call, tx: Tx) -> str:
    await end_session(tx, call.session)
    return "You are signed out."
