"""An on-chain round's card, its result, and the way in for other wallets."""

from dataclasses import dataclass

from aiogram.filters.callback_data import CallbackData
from aiogram.types import CopyTextButton, InlineKeyboardButton
from markupsafe import Markup
from pydantic import TypeAdapter

from croupier.chains.contracts import steps
from croupier.games.moves import Stage
from croupier.games.onchain.ruglette import RugletteRound
from croupier.games.onchain.survivor import COOLDOWN_SECONDS, SurvivorRound
from croupier.games.proofs.onchain import AnyRound
from croupier.games.ruglette import fewest_entries
from croupier.ledger.assets import asset_by_id
from croupier.messaging.translator import Translator, lines, live_time
from croupier.money.assets import Asset
from croupier.play.onchain.rounds import Phase, TrackedRound, read_round, seats_in
from croupier.telegram.callbacks import (
    ChainJoinData,
    ChainTriggerData,
    ChainWalletData,
    RematchData,
    VerifyData,
    button,
)
from croupier.telegram.routers.wallet.deposits import qr_code
from croupier.telegram.views.explanations.survivor import standings, survivor_outcome
from croupier.telegram.views.explanations.view import Names, Naming
from croupier.telegram.views.rendering import RenderContext, RenderedMessage

STATE: TypeAdapter[AnyRound] = TypeAdapter(AnyRound)


@dataclass(frozen=True)
class RoundView(Naming):
    tracked: TrackedRound
    tr: Translator
    names: Names
    # A Telegram player's user ID, and for any other wallet a number below zero.
    people: dict[str, int]
    coin: Asset
    chain_title: str

    def ids(self, addresses: list[str]) -> list[int]:
        return [self.people[address] for address in addresses]

    def button(
        self, label: str, data: type[CallbackData], style: str | None = None, **facts: str
    ) -> InlineKeyboardButton:
        return button(self.tr.plain(label, **facts), data(game_id=self.tracked.id), style=style)

    @property
    def warning(self) -> Markup | None:
        return self.tr("onchain.late_join") if self.tracked.late_join else None


async def _view(ctx: RenderContext) -> RoundView:
    tracked = await read_round(ctx.sql, ctx.outgoing.game_id or ctx.facts["round"])
    if "state" in ctx.facts:  # A result says what it said when it was reached.
        tracked.state = STATE.validate_python(ctx.facts["state"])
    seats = await seats_in(ctx.sql, tracked)
    people, names = {}, {}
    for place, address in enumerate(tracked.state.roster if tracked.state else (), start=1):
        seat = seats.get(address)
        people[address] = seat.user_id if seat else -place
        names[people[address]] = seat.name if seat else f"{address[:6]}…{address[-4:]}"
    network = ctx.settings.evm.get(tracked.chain)
    coin = await asset_by_id(ctx.sql, tracked.chain)
    title = network.title if network else tracked.chain
    return RoundView(tracked, ctx.tr, Names(names), people, coin, title)


async def render_card(ctx: RenderContext) -> RenderedMessage | None:
    view = await _view(ctx)
    tracked, state, tr = view.tracked, view.tracked.state, view.tr
    if tracked.stage is Stage.ENDED:
        return None
    game = tracked.deployment.kind.title()
    title = tr("onchain.title", game=game, chain=view.chain_title, id=tracked.id)
    if state is None:
        return RenderedMessage(lines(title, tr("onchain.opening")))
    body = _closed(view, state) if tracked.phase is Phase.CLOSED else _lobby(view, state)
    footer = tr("onchain.footer", address=tracked.deployment.address)
    return RenderedMessage(
        lines(title, _terms(view, state), "", body.text, view.warning, "", footer), body.buttons
    )


def _terms(view: RoundView, state: AnyRound) -> Markup:
    show = view.coin.show
    if isinstance(state, SurvivorRound):
        return view.tr("onchain.survivor_terms", stake=show(state.fee), pot=show(state.pot))
    prize = show(state.fee * state.seats // (state.seats - state.losers))
    counts = {"losers": state.losers, "seats": state.seats}
    return view.tr("onchain.ruglette_terms", stake=show(state.fee), prize=prize, **counts)


def _lobby(view: RoundView, state: AnyRound) -> RenderedMessage:
    tr, when = view.tr, live_time(state.deadline)
    if isinstance(state, RugletteRound):
        fewest = fewest_entries(state.seats, state.losers)
        deadline = tr("onchain.ruglette_deadline", when=when, fewest=fewest)
    else:
        key = "onchain.survivor_deadline" if state.will_play else "survivor.alone"
        deadline = tr(key, when=when, wait=tr.duration(state.wait))
    roster = view.roster(view.ids(state.roster))
    seats = {"taken": len(state.roster), "seats": state.seats}
    text = tr("game.lobby", roster=roster, deadline=deadline, **seats)
    if view.tracked.phase is Phase.STALE:
        return RenderedMessage(lines(text, tr("onchain.stale", chain=view.chain_title)))
    if len(state.roster) == state.seats:
        return RenderedMessage(text)
    join = view.button("button.join", ChainJoinData, "success", stake=view.coin.show(state.fee))
    return RenderedMessage(text, [[join], [view.button("button.own_wallet", ChainWalletData)]])


def _closed(view: RoundView, state: AnyRound) -> RenderedMessage:
    tr = view.tr
    if not state.will_play:
        return RenderedMessage(tr("onchain.too_few"))
    if isinstance(state, RugletteRound):
        roster, when = view.roster(view.ids(state.roster)), live_time(state.draw_at)
        return RenderedMessage(
            tr("onchain.drawing", roster=roster, round=state.first_beacon, when=when)
        )
    ready = live_time(max(state.next_due_at, state.triggered_at + COOLDOWN_SECONDS))
    text = lines(
        standings(view, view.ids(state.alive), _out(view, state)),
        tr("survivor.next", ready=ready, overdue=live_time(steps.anyones_turn_at(state))),
    )
    return RenderedMessage(text, [[view.button("button.trigger", ChainTriggerData, "primary")]])


async def render_result(ctx: RenderContext) -> RenderedMessage | None:
    view = await _view(ctx)
    tracked, state, tr = view.tracked, view.tracked.state, view.tr
    if state is None:
        return None
    story = tr("onchain.cancelled") if state.cancelled else _outcome(view, state)
    paying = tr("onchain.paying", id=tracked.id, chain=view.chain_title)
    rematch = view.button("button.rematch", RematchData, "primary", stake=view.coin.show(state.fee))
    # No link here: it would show the group which address is whose.
    verify = view.button("button.verify", VerifyData)
    return RenderedMessage(
        lines(story, view.warning, "", paying),
        [[verify] if ctx.outgoing.user_id else [rematch, verify]],
        picture=None if state.cancelled else tracked.deployment.kind,
    )


def _outcome(view: RoundView, state: AnyRound) -> Markup:
    tr, show = view.tr, view.coin.show
    if isinstance(state, RugletteRound):
        winners = view.few(view.ids(state.winners), mentioned=True)
        counts = {"losers": len(state.lost), "entries": len(state.roster)}
        rugged, prize = view.few(view.ids(state.lost)), show(state.pot // len(state.winners))
        return tr("ruglette.result", rugged=rugged, winners=winners, prize=prize, **counts)
    rewards = {view.people[address]: units for address, units in state.rewards.items()}
    winner = view.people[state.winners[0]]
    return survivor_outcome(view, show, winner, _out(view, state), rewards, state.pot)


def _out(view: RoundView, state: SurvivorRound) -> list[int]:
    return view.ids([each.player for each in state.eliminations])


async def render_wallet(ctx: RenderContext) -> RenderedMessage | None:
    view = await _view(ctx)
    state, tr = view.tracked.state, view.tr
    if state is None or view.tracked.phase not in (Phase.LOBBY, Phase.OPENING):
        return None
    link, address = steps.payment_link(state), state.deployment.address
    text = tr(
        "onchain.wallet",
        call="joinGame()" if isinstance(state, SurvivorRound) else f"joinGame({state.label})",
        stake=view.coin.show(state.fee),
        chain=view.chain_title,
        address=address,
        link=link,
    )
    copies = [("button.copy_link", link), ("button.copy_address", address)]
    buttons = [
        [
            InlineKeyboardButton(text=tr.plain(label), copy_text=CopyTextButton(text=copy))
            for label, copy in copies
        ]
    ]
    return RenderedMessage(text, buttons, photo=qr_code(link))
