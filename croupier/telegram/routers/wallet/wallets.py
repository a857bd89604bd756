"""/wallet: a player's own address on each chain, and winnings that go there by themselves."""

from dataclasses import replace

from croupier.chains.interface import Chain
from croupier.messaging.outbox import Letter, send
from croupier.messaging.translator import lines
from croupier.money.amounts import find_asset, unknown_asset
from croupier.payments.custody import coin_of
from croupier.payments.deposits.addresses import chains_for
from croupier.payments.payouts import saved
from croupier.payments.payouts.withdrawals import check_destination
from croupier.payments.treasury.tokens import all_assets
from croupier.refusal import LONGEST_ECHO, BadInput, Refusal
from croupier.telegram.context import Request, Toast, Visit
from croupier.telegram.routers.arguments import refuse_extra, units_of
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.questions import Ask, confirmation
from croupier.telegram.routers.wallet.deposits import chain_of
from croupier.telegram.routers.wallet.withdrawals import SHORTEST_ADDRESS, amount_on, bare_address
from croupier.telegram.views.rendering import Draft, Page

AUTO, OFF = "auto", {"off", "stop"}
FORGET = {"forget", "remove", "delete", "clear"}
KEYWORDS = {AUTO, "above", *OFF, *FORGET}


async def wallet_command(visit: Visit, request: Request) -> Toast | None:
    if not visit.services.chains:
        raise Refusal("no_chains")
    said = {word.lower() for word in request.words}
    words = [bare_address(each) for each in request.words if each.lower() not in KEYWORDS]
    if said & OFF or (AUTO in said and said & FORGET):
        await _end_rules(visit, words)
    elif AUTO in said:
        await _set_rule(visit, request, words)
    elif said & FORGET:
        await _forget(visit, words)
    elif words:
        await _save(visit, request, words)
    else:
        await visit.reply(_page(visit))
    return Toast(visit.words.plain("toast.moved"))


def _page(visit: Visit) -> Letter:
    titles = {name: chain.title for name, chain in visit.services.chains.items()}
    return visit.secret("wallet.page", whisper=not visit.is_press, titles=titles)


async def _one_chain(visit: Visit, names: list[str], possible: list[Chain]) -> Chain:
    """The chain that is named, by itself or by one of its assets, or else the only possible one."""
    refuse_extra(names[1:])
    if not names:
        if len(possible) != 1:
            raise BadInput("asset_unclear", tickers=", ".join(each.ticker for each in possible))
        return possible[0]
    chains = visit.services.chains
    for chain in chains.values():
        if names[0].lower() in (chain.name, chain.title.lower()):
            return chain
    if asset := find_asset(names[0], await all_assets(visit.database)):
        return chain_of(visit, asset)
    raise unknown_asset(names[0], (chain.ticker for chain in chains.values()))


async def _save(visit: Visit, request: Request, words: list[str]) -> None:
    *names, typed = sorted(words, key=len)
    if len(typed) < SHORTEST_ADDRESS:
        raise BadInput("wallet_not_an_address", typed=typed)
    chain = await _one_chain(visit, names, chains_for(visit.services.chains, typed))
    to = await check_destination(visit.database, chain, visit.player.id, coin_of(chain), typed)
    if to.player:
        raise BadInput("address_ours")
    if not request.confirmed:
        notes = f"\n{visit.words.plain('withdrawal.unused')}" if to.quote.unused else ""
        facts = {"address": to.address, "chain": chain.title, "notes": notes}
        raise Ask(visit.secret("wallet.save", whisper=False, **facts), confirmation(visit, request))
    async with visit.transaction() as tx:
        await saved.save_wallet(tx, visit.player.id, chain.name, to.address)
        await send(tx, _page(visit))


async def _with_wallets(visit: Visit) -> tuple[dict[str, str], list[Chain]]:
    wallets = await saved.saved_wallets(visit.database, visit.player.id)
    if not (chains := [each for each in visit.services.chains.values() if each.name in wallets]):
        raise BadInput("wallet_none")
    return wallets, chains


async def _forget(visit: Visit, words: list[str]) -> None:
    chain = await _one_chain(visit, words, (await _with_wallets(visit))[1])
    async with visit.transaction() as tx:
        await saved.forget_wallet(tx, visit.player.id, chain.name)
        await send(tx, _page(visit))


async def _set_rule(visit: Visit, request: Request, words: list[str]) -> None:
    wallets, chains = await _with_wallets(visit)
    typed = await amount_on(visit, words, chains)
    refuse_extra(typed.rest)
    asset, chain = typed.asset, chain_of(visit, typed.asset)
    # An ambiguous amount runs the command again, with the words that follow the amount.
    above = units_of(visit, request, replace(typed, rest=[AUTO]))
    if chain.name not in wallets:
        raise BadInput("wallet_none_on", chain=chain.title)
    if not request.confirmed:
        facts = {"amount": asset.show(above), "address": wallets[chain.name]}
        raise Ask(visit.secret("wallet.auto", whisper=False, **facts), confirmation(visit, request))
    async with visit.transaction() as tx:
        await saved.set_prize_rule(tx, visit.player.id, asset, above)
        await send(tx, _page(visit))


async def _end_rules(visit: Visit, words: list[str]) -> None:
    """Of the asset that is named, or all."""
    refuse_extra(words[1:])
    assets = [rule.asset for rule in await saved.prize_rules(visit.database, visit.player.id)]
    if words:
        if (named := find_asset(words[0], assets)) is None:
            raise BadInput("wallet_no_rule", typed=words[0][:LONGEST_ECHO])
        assets = [named]
    async with visit.transaction() as tx:
        for asset in assets:
            await saved.set_prize_rule(tx, visit.player.id, asset, None)
        await send(tx, _page(visit))


async def word_page(draft: Draft) -> Page:
    words, titles = draft.words, draft.facts["titles"]
    wallets = [
        words("wallet.line", chain=titles.get(chain, chain), address=address)
        for chain, address in (await saved.saved_wallets(draft.sql, draft.user_id)).items()
    ]
    rules = [
        words("wallet.rule", amount=rule.asset.show(rule.above))
        for rule in await saved.prize_rules(draft.sql, draft.user_id)
    ]
    return Page(words("wallet.page", lines=lines(*wallets, *rules) or words("wallet.empty")))


async def word_kept(draft: Draft) -> Page:
    facts = draft.facts
    why = draft.words(f"refusal.{facts['reason']}", **facts["facts"])
    return Page(draft.words("wallet.kept", game=facts["game"], why=why))


FEATURE = Feature(
    commands=[Command("wallet", wallet_command, ephemeral=True, linkable=True)],
    wordings={"wallet.page": word_page, "wallet.kept": word_kept},
)
