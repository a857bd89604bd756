"""Corrections that await a second person, and those that have been decided."""

from aiohttp import web

from croupier.db.database import Tx
from croupier.desk.web import Call, form, page
from croupier.staff.actions.corrections import (
    approve_correction,
    list_corrections,
    propose_correction,
    reject_correction,
)
from croupier.staff.audit_log import Role
from croupier.staff.typed import read_player


@page("/corrections")
async def corrections(call: Call) -> web.Response:
    return await call.render("corrections.html", corrections=await list_corrections(call.database))


@form("/players/{player}/correct")
async def propose(call: Call, tx: Tx) -> str:
    player = await read_player(tx, call.text("player"))
    typed = map(call.text, ("direction", "amount", "asset", "reason"))
    return await propose_correction(tx, call.actor, player.id, *typed)


@form("/corrections/{correction}/approve", Role.OPERATOR)
async def approve(call: Call, tx: Tx) -> str:
    return await approve_correction(tx, call.actor, call.number("correction"))


@form("/corrections/{correction}/reject")
async def reject(call: Call, tx: Tx) -> str:
    return await reject_correction(tx, call.actor, call.number("correction"))
