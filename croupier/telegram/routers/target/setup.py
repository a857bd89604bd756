"""/target, and the private set-up that it leads to. A button is a typed answer, ready made."""

import math
from typing import TYPE_CHECKING

from croupier.games.moves import Role
from croupier.ledger.accounts import available
from croupier.ledger.assets import enabled_assets
from croupier.ledger.balances import balance_of
from croupier.ledger.models import Group
from croupier.ledger.postings import InsufficientFunds
from croupier.messaging.outbox import Letter, send, tell
from croupier.money.amounts import Ambiguous, find_asset, parse_amount, unknown_asset
from croupier.play.house_rules import HouseRules
from croupier.players.people import group_by_telegram_id
from croupier.refusal import BadInput, Refusal
from croupier.telegram.context import Request, Toast, Visit
from croupier.telegram.routers.arguments import read_duration, refuse_extra, words_of
from croupier.telegram.routers.target.choices import (
    DRAWN,
    Plan,
    Step,
    amount_in,
    grid_of,
    read_burn,
)
from croupier.telegram.routers.target.launch import (
    KIND,
    check_chat,
    check_creator,
    check_launch,
    launch,
)
from croupier.telegram.routers.target.setups import Setup, Setups

if TYPE_CHECKING:
    from aiogram.types import Message

# Names the deep link and the buttons.
NAME = "setup"
LONGEST_ANSWER = 100
DRAW, NO_POOL = "draw", "none"

# It goes with the game's other messages. Deleting it now would cost the countdown a frame.
ADOPT_INVITATION = "UPDATE outbox SET game_id = $2, role = $3 WHERE key = $1"


async def target_command(visit: Visit, request: Request) -> Toast:
    refuse_extra(request.words)
    return await invite(visit, visit.route.topic, Plan(), in_group=True)


async def invite(visit: Visit, topic: int | None, plan: Plan, *, in_group: bool) -> Toast:
    group = visit.require_group()
    await check_chat(visit, group, topic)
    async with visit.transaction() as tx:
        setup_id = await _setups(visit).create(tx, visit.player.id, group.telegram_id, topic, plan)
        if in_group:
            letter = visit.public("target.invitation", setup=setup_id, player=visit.player.id)
            await send(tx, letter.model_copy(update={"key": _invitation_key(setup_id)}))
    return Toast(link=f"{NAME}_{setup_id}")


async def setup_link(visit: Visit, setup_id: str) -> None:
    await _show(visit, await _own_setup(visit, setup_id))


async def setup_button(visit: Visit, data: str) -> Toast | None:
    setup_id, _, rest = data.partition(":")
    action, _, argument = rest.partition(":")
    setup = await _own_setup(visit, setup_id)
    plan = setup.plan
    if action == "start":
        return await _start(visit, setup, argument)
    if action == "discard":
        return await _discard(visit, setup)
    if action == "redo" and argument in plan.steps:
        plan.redo, plan.unclear = Step(argument), None
    elif action == "reading":
        await _take_reading(visit, plan, argument)
    elif action in plan.steps:
        await _take(visit, setup, Step(action), argument)
    else:
        raise Refusal("button_unknown")
    await _show(visit, setup)
    return None


async def take_typed_answer(visit: Visit, message: "Message") -> bool:
    if visit.group or not message.text:
        return False
    setup = await _setups(visit).in_use_by(visit.database, visit.player.id)
    if setup is None:
        return False
    if step := setup.plan.step:
        await _take(visit, setup, step, message.text)
    await _show(visit, setup)
    return True


async def _take(visit: Visit, setup: Setup, step: Step, typed: str) -> None:
    if len(typed) > LONGEST_ANSWER:
        raise BadInput("answer_too_long", limit=LONGEST_ANSWER)
    plan, text = setup.plan, " ".join(words_of(typed))
    plan.redo = plan.unclear = None
    if step is Step.ASSET:
        assets = await enabled_assets(visit.database)
        if not (asset := find_asset(text, assets)):
            raise unknown_asset(text, (asset.ticker for asset in assets))
        plan.choose_asset(asset)
    elif step is Step.DURATION:
        plan.answer(step, await _read_duration(visit, setup, text))
    elif step is Step.SPLIT:
        plan.answer(step, read_burn(text))
    elif step is Step.TARGET and text.lower() == DRAW:
        plan.answer(step, DRAWN)
    elif step is Step.POOL and text.lower() in (NO_POOL, "no", "0"):
        plan.answer(step, 0)
    else:
        await _take_amount(visit, plan, step, text)
    _check_with_group(HouseRules.of(await _group(visit, setup)), plan, step)


def _check_with_group(rules: HouseRules, plan: Plan, step: Step) -> None:
    """The dealer would refuse it too, but only at the end."""
    if step is Step.ASSET:
        rules.check_asset(plan.token)
    elif step is Step.DURATION:
        rules.check_seconds(KIND, plan.answers[step])
    elif step in (Step.LEAST, Step.MOST, Step.POOL) and not plan.unclear:
        rules.check_stake(plan.token, plan.answers[step])


async def _take_amount(visit: Visit, plan: Plan, step: Step, text: str) -> None:
    asset = plan.token
    typed = amount_in(words_of(text), asset, await enabled_assets(visit.database))
    if step is Step.POOL and typed.is_everything:
        # The summary shows the figure, and Start Game confirms it.
        plan.answer(step, (await balance_of(visit.database, visit.player.id, asset)).available)
        return
    try:
        await _accept(visit, plan, step, typed.text, parse_amount(typed.text, asset))
    except Ambiguous as ambiguous:
        # Not the usual question, whose options are stored unsealed.
        plan.redo, plan.unclear, plan.readings = step, typed.text, ambiguous.readings


async def _take_reading(visit: Visit, plan: Plan, argument: str) -> None:
    readings = {f"{plan.revision}:{index}": units for index, units in enumerate(plan.readings)}
    if not (plan.unclear and plan.redo and argument in readings):
        raise Refusal("question_closed")
    await _accept(visit, plan, plan.redo, plan.unclear, readings[argument])
    plan.redo = plan.unclear = None


async def _accept(visit: Visit, plan: Plan, step: Step, text: str, units: int) -> None:
    asset, player = plan.token, visit.player.id
    if step is Step.POOL:
        balance = (await balance_of(visit.database, player, asset)).available
        if units > balance:
            raise InsufficientFunds(available(player, asset.id), balance, units)
    plan.answer(step, units)
    if step in (Step.LEAST, Step.MOST):
        plan.grids[step] = grid_of(text, units, asset)


async def _read_duration(visit: Visit, setup: Setup, text: str) -> int:
    limits = (visit.settings.target_shortest_seconds, visit.settings.target_longest_seconds)
    seconds = math.ceil(read_duration(visit, [text], *limits))
    await check_creator(visit, await _group(visit, setup), seconds)
    return seconds


async def _start(visit: Visit, setup: Setup, revision: str) -> Toast:
    plan, group = setup.plan, await _group(visit, setup)
    # Nobody starts, and pays for, anything but the summary that they pressed.
    if plan.step or revision != str(plan.revision):
        raise Refusal("setup_changed")
    await check_launch(visit, group, setup.topic, plan)
    async with visit.transaction() as tx:
        if not await _setups(visit).remove(tx, setup):
            raise Refusal("setup_closed")
        game_id = await launch(tx, visit, group, setup.topic, plan)
        await tell(tx, visit.player.id, "target.launched", id=game_id, group=group.title)
        await tx.execute(ADOPT_INVITATION, _invitation_key(setup.id), game_id, Role.NOTICE)
    return Toast(visit.words.plain("toast.target_started"))


async def _discard(visit: Visit, setup: Setup) -> Toast:
    group = await _group(visit, setup)
    async with visit.transaction() as tx:
        await _setups(visit).remove(tx, setup)
        facts = {"key": _invitation_key(setup.id)}
        await send(tx, Letter(kind="retract", role=Role.CLEANUP, facts=facts, group_id=group.id))
    return Toast(visit.words.plain("toast.dismissed"))


def _invitation_key(setup_id: str) -> str:
    return f"{NAME}:{setup_id}"


async def _show(visit: Visit, setup: Setup) -> None:
    setup.plan.revision += 1
    async with visit.transaction() as tx:
        await _setups(visit).save(tx, setup)
        await tell(tx, setup.user_id, "target.setup", setup=setup.id, revision=setup.plan.revision)


async def _own_setup(visit: Visit, setup_id: str) -> Setup:
    setup = await _setups(visit).by_id(visit.database, setup_id)
    if setup is None or visit.group:
        raise Refusal("setup_closed")
    if setup.user_id != visit.player.id:
        raise Refusal("setup_not_yours")
    return setup


async def _group(visit: Visit, setup: Setup) -> Group:
    group = await group_by_telegram_id(visit.database, setup.chat_id)
    if group is None:
        raise Refusal("setup_closed")
    return group


def _setups(visit: Visit) -> Setups:
    return Setups(visit.services.dealer.seal)
