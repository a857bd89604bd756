"""/reserves: what is owed and what is on chain, and a player's proof that they are counted."""

from croupier.chains.interface import Chain
from croupier.refusal import Refusal
from croupier.telegram.context import HandlerContext, Request
from croupier.telegram.routers.admin.changes import read_number
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.views.reserves import proofs
from croupier.telegram.views.reserves.overview import MORE, Wallet, render_reserves

HOT_WALLETS = "SELECT chain, hot_address FROM networks"


async def reserves_command(ctx: HandlerContext, request: Request) -> None:
    await _show(ctx, 0)


async def more_button(ctx: HandlerContext, start: str) -> None:
    await _show(ctx, read_number(start))


async def _show(ctx: HandlerContext, start: int) -> None:
    """In public even for a press: a root shown to one player alone could be made for them."""
    if not (chains := ctx.services.chains):
        raise Refusal("no_chains")
    hot = {row[0]: row[1] for row in await ctx.database.rows(HOT_WALLETS)}
    wallets = [
        _wallet(chain, role, addresses[name])
        for name, chain in chains.items()
        for role, addresses in (("hot", hot), ("cold", ctx.settings.cold_addresses))
        if name in addresses
    ]
    await ctx.reply(ctx.public("reserves", start=start, wallets=wallets))


def _wallet(chain: Chain, role: str, address: str) -> Wallet:
    """The settings give only a transaction's page. Explorers have an address's beside it."""
    as_txid, as_address = f"/tx/{address}", f"/address/{address}"
    page = chain.explorer_url(address)
    url = page.replace(as_txid, as_address) if as_txid in page else None
    return Wallet(chain=chain.name, title=chain.title, role=role, address=address, url=url)


FEATURE = Feature(
    commands=[Command("reserves", reserves_command, linkable=True)],
    buttons={MORE: more_button, proofs.CHECK: proofs.send_proofs, proofs.FILE: proofs.send_file},
    links={proofs.CHECK: proofs.send_proofs},
    renderers={"reserves": render_reserves, proofs.PROOF: proofs.render_proof},
)
