"""An on-chain round's card, its result, its proof, and the way in for other wallets."""

from dataclasses import dataclass

from markupsafe import Markup
from pydantic import TypeAdapter

from croupier.chains.contracts import steps
from croupier.games.onchain.ruglette import RugletteRound
from croupier.games.onchain.survivor import COOLDOWN_SECONDS, SurvivorRound
from croupier.games.proofs.onchain import AnyRound, RoundProof
from croupier.games.ruglette import fewest_entries
from croupier.ledger.assets import asset_by_id
from croupier.messaging.translator import Words, lines, live_time
from croupier.money.assets import Asset
from croupier.play.onchain.following import RESULT
from croupier.play.onchain.rounds import CARD, Followed, Phase, read_round, seats_in
from croupier.telegram.routers.games.card import Naming
from croupier.telegram.routers.wallet.deposits import qr_code
from croupier.telegram.views.rendering import Button, Draft, Names, Page, Wording

STATE: TypeAdapter[AnyRound] = TypeAdapter(AnyRound)


@dataclass(frozen=True)
class RoundView(Naming):
    followed: Followed
    words: Words
    names: Names
    # A Telegram player's user ID, and for any other wallet a number below zero.
    people: dict[str, int]
    coin: Asset
    chain_title: str

    def ids(self, addresses: list[str]) -> list[int]:
        return [self.people[address] for address in addresses]

    def button(self, label: str, name: str, style: str | None = None, **facts: str) -> Button:
        return Button(self.words.plain(label, **facts), f"{name}:{self.followed.id}", style=style)

    @property
    def warning(self) -> Markup | None:
        return self.words("onchain.late_join") if self.followed.late_join else None


async def _view(draft: Draft, round_id: str | None = None) -> RoundView:
    followed = await read_round(draft.sql, round_id or draft.letter.game_id or draft.facts["round"])
    if "state" in draft.facts:  # A result says what it said when it was reached.
        followed.state = STATE.validate_python(draft.facts["state"])
    seats = await seats_in(draft.sql, followed)
    people, names = {}, {}
    for place, address in enumerate(followed.state.roster if followed.state else (), start=1):
        seat = seats.get(address)
        people[address] = seat.user_id if seat else -place
        names[people[address]] = seat.name if seat else f"{address[:6]}…{address[-4:]}"
    network = draft.settings.evm.get(followed.chain)
    coin = await asset_by_id(draft.sql, followed.chain)
    title = network.title if network else followed.chain
    return RoundView(followed, draft.words, Names(names), people, coin, title)


async def word_card(draft: Draft) -> Page | None:
    view = await _view(draft)
    followed, state, words = view.followed, view.followed.state, view.words
    if followed.phase is Phase.ENDED or followed.finished:
        return None
    game = followed.deployment.kind.title()
    title = words("onchain.title", game=game, chain=view.chain_title, id=followed.id)
    if state is None:
        return Page(lines(title, words("onchain.opening")))
    body = _closed(view, state) if followed.phase is Phase.CLOSED else _lobby(view, state)
    footer = words("onchain.footer", address=followed.deployment.address)
    return Page(
        lines(title, _terms(view, state), "", body.text, view.warning, "", footer), body.buttons
    )


def _terms(view: RoundView, state: AnyRound) -> Markup:
    show = view.coin.show
    if isinstance(state, SurvivorRound):
        return view.words("onchain.survivor_terms", stake=show(state.fee), pot=show(state.pot))
    prize = show(state.fee * state.seats // (state.seats - state.losers))
    counts = {"losers": state.losers, "seats": state.seats}
    return view.words("onchain.ruglette_terms", stake=show(state.fee), prize=prize, **counts)


def _lobby(view: RoundView, state: AnyRound) -> Page:
    words, when = view.words, live_time(state.deadline)
    if isinstance(state, RugletteRound):
        fewest = fewest_entries(state.seats, state.losers)
        deadline = words("onchain.ruglette_deadline", when=when, fewest=fewest)
    else:
        key = "onchain.survivor_deadline" if state.will_play else "survivor.alone"
        deadline = words(key, when=when, wait=words.duration(state.wait))
    roster = view.roster(view.ids(state.roster))
    seats = {"taken": len(state.roster), "seats": state.seats}
    text = words("game.lobby", roster=roster, deadline=deadline, **seats)
    if view.followed.phase is Phase.STALE:
        return Page(lines(text, words("onchain.stale", chain=view.chain_title)))
    if len(state.roster) == state.seats:
        return Page(text)
    join = view.button("button.join", "chainjoin", "success", stake=view.coin.show(state.fee))
    return Page(text, [[join], [view.button("button.own_wallet", "chainwallet")]])


def _closed(view: RoundView, state: AnyRound) -> Page:
    words = view.words
    if not state.will_play:
        return Page(words("onchain.too_few"))
    if isinstance(state, RugletteRound):
        roster, when = view.roster(view.ids(state.roster)), live_time(state.draw_at)
        return Page(words("onchain.drawing", roster=roster, round=state.first_beacon, when=when))
    alive = view.roster(view.ids(state.alive))
    out = view.ids([each.player for each in reversed(state.eliminations)])
    ready = live_time(max(state.next_due_at, state.triggered_at + COOLDOWN_SECONDS))
    text = lines(
        words("survivor.playing", left=len(state.alive), of=len(state.roster), who=alive),
        words("onchain.out", names=view.few(out)) if out else None,
        words("survivor.next", ready=ready, overdue=live_time(steps.anyones_turn_at(state))),
    )
    return Page(text, [[view.button("button.trigger", "chaintrigger", "primary")]])


async def word_result(draft: Draft) -> Page | None:
    view = await _view(draft)
    followed, state, words = view.followed, view.followed.state, view.words
    if state is None:
        return None
    story = words("onchain.cancelled") if state.cancelled else _outcome(view, state)
    paying = words("onchain.paying", id=followed.id, chain=view.chain_title)
    return Page(
        lines(story, view.warning, "", paying),
        # No link here: it would show the group which deposit address is whose.
        [[view.button("button.verify", "chainverify")]],
        picture=None if state.cancelled else followed.deployment.kind,
    )


def _outcome(view: RoundView, state: AnyRound) -> Markup:
    words, show = view.words, view.coin.show
    winners = view.few(view.ids(state.winners), mentioned=True)
    if isinstance(state, RugletteRound):
        counts = {"losers": len(state.lost), "entries": len(state.roster)}
        rugged, prize = view.few(view.ids(state.lost)), show(state.pot // len(state.winners))
        return words("ruglette.result", rugged=rugged, winners=winners, prize=prize, **counts)
    rewards = sum(state.rewards.values())
    triggerers = view.few(view.ids([player for player, _ in state.carried_out.most_common()]))
    key = "survivor.rewards" if rewards else "survivor.no_rewards"
    return words(
        "survivor.result",
        winner=winners,
        players=len(state.roster),
        prize=show(state.pot - rewards),
        rewards=words(key, amount=show(rewards), names=triggerers),
        pot=show(state.pot),
    )


async def word_wallet(draft: Draft) -> Page | None:
    view = await _view(draft)
    state, words = view.followed.state, view.words
    if state is None or view.followed.phase not in (Phase.LOBBY, Phase.OPENING):
        return None
    link, address = steps.payment_link(state), state.deployment.address
    text = words(
        "onchain.wallet",
        call="joinGame()" if isinstance(state, SurvivorRound) else f"joinGame({state.label})",
        stake=view.coin.show(state.fee),
        chain=view.chain_title,
        address=address,
        link=link,
    )
    copies = [("button.copy_link", link), ("button.copy_address", address)]
    buttons = [[Button(words.plain(label), copy=copy) for label, copy in copies]]
    return Page(text, buttons, photo=qr_code(link))


async def proof_of_round(draft: Draft, round_id: str) -> RoundProof:
    view = await _view(draft, round_id)
    followed = view.followed
    return RoundProof(
        deployment=followed.deployment,
        round_id=followed.number,
        events=followed.events,
        ticker=view.coin.ticker,
        names={address: view.names(who) for address, who in view.people.items() if who > 0},
        late_join=followed.late_join,
    )


WORDINGS: dict[str, Wording] = {
    CARD: word_card,
    RESULT: word_result,
    "onchain.wallet": word_wallet,
}
