"""A player's own wallets, and the winnings that go to them without being asked for."""

from pydantic import BaseModel
from sqlmodel import SQLModel, delete, select

from croupier.db.columns import bigint, text, units
from croupier.db.database import Sql, Tx
from croupier.db.statements import upsert
from croupier.ledger.assets import asset_by_id, find_assets
from croupier.ledger.postings import InsufficientFunds, last_posting_id
from croupier.messaging.outbox import tell
from croupier.money.assets import Asset
from croupier.payments.custody import Vault
from croupier.payments.joins import Prize, due_prizes
from croupier.payments.payouts.withdrawals import carry_out, flat_fee_of, offer_withdrawal
from croupier.players.policies import Act, check_policies
from croupier.refusal import Refusal

# Nobody confirms this fee, so a prize is sent only if it is this many times as large.
TIMES_THE_FEE = 10

PASS = """
UPDATE prize_rules rule SET after_posting = $3 FROM saved_wallets saved
WHERE (rule.user_id, asset_id) = ($1, $2) AND after_posting < $3
AND (saved.user_id, chain, address) = ($1, $4, $5)
"""


class SavedWalletTable(SQLModel, table=True):
    __tablename__ = "saved_wallets"

    user_id: int = bigint(primary_key=True)
    chain: str = text(primary_key=True)
    address: str = text()


class PrizeRuleTable(SQLModel, table=True):
    __tablename__ = "prize_rules"

    user_id: int = bigint(primary_key=True)
    asset_id: str = text(primary_key=True, foreign_key="assets.id")
    above: int = units()
    after_posting: int = bigint()


class PrizeRule(BaseModel):
    asset: Asset
    above: int


async def saved_wallets(sql: Sql, user_id: int) -> dict[str, str]:
    """Addresses by chain."""
    saved = await sql.scalars(select(SavedWalletTable).filter_by(user_id=user_id))
    return {wallet.chain: wallet.address for wallet in saved}


async def save_wallet(tx: Tx, user_id: int, chain: str, address: str) -> None:
    await tx.execute(upsert(SavedWalletTable, user_id=user_id, chain=chain, address=address))


async def forget_wallet(tx: Tx, user_id: int, chain: str) -> None:
    await tx.execute(delete(SavedWalletTable).filter_by(user_id=user_id, chain=chain))
    for asset in await find_assets(tx, chain=chain):
        await set_prize_rule(tx, user_id, asset, None)


async def prize_rules(sql: Sql, user_id: int) -> list[PrizeRule]:
    query = select(PrizeRuleTable).filter_by(user_id=user_id).order_by("asset_id")
    rules = await sql.scalars(query)
    return [PrizeRule(asset=await asset_by_id(sql, r.asset_id), above=r.above) for r in rules]


async def set_prize_rule(tx: Tx, user_id: int, asset: Asset, above: int | None) -> None:
    """It applies to prizes won from now on. With no amount, the rule ends."""
    rule = {"user_id": user_id, "asset_id": asset.id}
    if above is None:
        await tx.execute(delete(PrizeRuleTable).filter_by(**rule))
    else:
        after = await last_posting_id(tx)
        await tx.execute(upsert(PrizeRuleTable, **rule, above=above, after_posting=after))


async def forward_prizes(vault: Vault) -> None:
    """A prize that cannot be sent stays in the balance, and its winner is told why."""
    for prize in await due_prizes(vault.database, vault.chain.name):
        try:
            await _forward(vault, prize)
        except InsufficientFunds:
            continue  # The balance has just changed, so the next round quotes again.
        except Refusal as refusal:
            if refusal.reason != "chain_unreachable":
                await _keep(vault, prize, refusal)


async def _pass(tx: Tx, prize: Prize) -> bool:
    """False if another worker has dealt with it, or the player has changed their mind."""
    rule = (prize.user_id, prize.asset.id, prize.posting_id)
    return await tx.changed(PASS, *rule, prize.asset.chain, prize.address)


async def _forward(vault: Vault, prize: Prize) -> None:
    asset, user_id = prize.asset, prize.user_id
    flat_fee = flat_fee_of(vault.settings, asset)
    offer = await offer_withdrawal(
        vault.database,
        vault.chain,
        user_id,
        asset,
        None,
        prize.address,
        flat_fee,
        within=prize.amount,
    )
    if offer.fee_asset.id == asset.id and offer.fee * TIMES_THE_FEE > prize.amount:
        raise Refusal("wallet_fee_too_high", fee=asset.show(offer.fee))
    async with vault.database.transaction() as tx:
        if await _pass(tx, prize):
            sending = {
                "amount": offer.amount,
                "address": offer.address,
                "recipient": offer.recipient,
            }
            await check_policies(tx, vault.settings, user_id, Act.WITHDRAWAL, asset, **sending)
            await carry_out(tx, f"prize:{prize.game_id}:{user_id}", user_id, offer)
            facts = {"amount": asset.show(offer.amount), "fee": offer.fee_asset.show(offer.fee)}
            await tell(tx, user_id, "wallet.forwarded", game=prize.game_id, **facts)


async def _keep(vault: Vault, prize: Prize, refusal: Refusal) -> None:
    async with vault.database.transaction() as tx:
        if await _pass(tx, prize):
            facts = {"game": prize.game_id, "reason": refusal.reason, "facts": refusal.facts}
            await tell(tx, prize.user_id, "wallet.kept", **facts)
