"""/withdraw: a quote, a confirmation, and what became of it."""

from collections.abc import Mapping
from contextlib import suppress

from markupsafe import Markup

from croupier.chains.interface import Chain, Refused
from croupier.chat.commands.deposits import chain_of
from croupier.chat.feature import Command, Feature
from croupier.chat.pages import Button, Draft, Page
from croupier.chat.questions import Ask, confirmation
from croupier.chat.typed import join_thousands, refuse_extra, units_of
from croupier.chat.visit import Request, Toast, Visit
from croupier.games.amounts import TypedAmount, split_amount
from croupier.games.money import Asset
from croupier.outbox import send
from croupier.refusal import BadInput, Refusal
from croupier.wallet.custody import coin_of
from croupier.wallet.payouts import payout_by_id
from croupier.wallet.withdrawals import Offer, offer_withdrawal, withdraw

SHORTEST_ADDRESS = 32


async def withdraw_command(visit: Visit, request: Request) -> Toast | None:
    if request.agreed:
        return await _confirm(visit, Offer.model_validate(request.agreed))
    typed = await _read(visit, request.words)
    chain = chain_of(visit, typed.asset)
    amount = None if typed.is_everything else units_of(visit, request, typed)
    if not typed.rest:
        raise BadInput("address_missing")
    refuse_extra(typed.rest[:-1])
    try:
        offer = await offer_withdrawal(
            visit.database, chain, visit.player.id, typed.asset, amount, typed.rest[-1]
        )
    except Refusal as refusal:
        if visit.is_press or isinstance(refusal, BadInput):
            raise
        # It names the balance, which the group must not read.
        await visit.reply(visit.secret(f"refusal.{refusal.reason}", whisper=True, **refusal.facts))
        return None
    raise _ask(visit, request, chain, offer)


async def _read(visit: Visit, typed: list[str]) -> TypedAmount:
    """Takes the address first or last, bare or as it comes out of a message or a wallet."""
    chains = visit.services.chains
    if not chains:
        raise Refusal("no_chains")
    words = [
        word.strip("<>\"'`“”,.").removeprefix("solana:") if len(word) >= SHORTEST_ADDRESS else word
        for word in typed
        if word.lower() != "to"
    ]
    if words and len(words[0]) >= SHORTEST_ADDRESS > len(words[-1]):
        words = [*words[1:], words[0]]
    # One that is no longer offered can still be taken out.
    assets = await visit.database.all(Asset, "SELECT * FROM assets ORDER BY id")
    default = _coin_for(chains, words[-1] if words else "")
    return split_amount(join_thousands(words), assets, default)


def _coin_for(chains: Mapping[str, Chain], address: str) -> Asset:
    for chain in chains.values():
        with suppress(Refused):
            chain.parse_address(address)
            return coin_of(chain)
    return coin_of(next(iter(chains.values())))


def _ask(visit: Visit, request: Request, chain: Chain, offer: Offer) -> Ask:
    words, coin = visit.words, offer.fee_asset
    notes = [
        *([words.plain("withdrawal.rent", rent=coin.show(offer.rent))] if offer.rent else []),
        *([words.plain("withdrawal.unused")] if offer.unused_address else []),
    ]
    letter = visit.secret(
        "withdrawal.quote",
        whisper=False,
        amount=offer.asset.show(offer.amount),
        address=offer.address,
        chain=chain.title,
        fee=coin.show(offer.fee),
        notes="".join(f"\n{note}" for note in notes),
    )
    return Ask(letter, confirmation(visit, request, agreed=offer.model_dump(mode="json")))


async def _confirm(visit: Visit, offer: Offer) -> Toast:
    async with visit.transaction() as tx:
        payout = await withdraw(tx, visit.arrival.key, visit.player.id, offer)
        facts = {"reference": payout.id, "amount": offer.asset.show(offer.amount)}
        await send(tx, visit.secret("withdrawal.accepted", whisper=False, **facts))
    return Toast(visit.words.plain("toast.withdrawing"))


async def word_done(draft: Draft) -> Page:
    button = Button(draft.words.plain("button.explorer"), url=draft.facts["url"])
    return Page(draft.words("withdrawal.done", **draft.facts), [[button]])


async def describe_withdrawal(draft: Draft, reference: str) -> Markup:
    """Its line in /history, with the status as it is now."""
    payout = await payout_by_id(draft.sql, reference)
    status = draft.words(f"payout_state.{payout and payout.state}")
    return draft.words("history.withdrawal", ref=reference, status=status)


FEATURE = Feature(
    commands=[Command("withdraw", withdraw_command, ephemeral=True, linkable=True)],
    wordings={"withdrawal.done": word_done},
)
