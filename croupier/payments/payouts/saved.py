"""A player's own wallets, and the winnings that go to them without being asked for."""

from pydantic import BaseModel
from sqlmodel import SQLModel

from croupier.db.columns import bigint, text, units
from croupier.db.database import Sql, Tx
from croupier.ledger.postings import InsufficientFunds
from croupier.messaging.outbox import tell
from croupier.money.assets import Asset
from croupier.payments.custody import Vault
from croupier.payments.payouts.withdrawals import carry_out, flat_fee_of, offer_withdrawal
from croupier.players.policies import Act, check_policies
from croupier.refusal import Refusal

# Nobody confirms this fee, so a prize is sent only if it is this many times as large.
TIMES_THE_FEE = 10

SAVE = """
INSERT INTO saved_wallets (user_id, chain, address) VALUES ($1, $2, $3)
ON CONFLICT (user_id, chain) DO UPDATE SET address = $3
"""
FORGET_RULES = """
DELETE FROM prize_rules USING assets WHERE user_id = $1 AND assets.id = asset_id AND chain = $2
"""
SET_RULE = """
INSERT INTO prize_rules (user_id, asset_id, above, after_posting)
SELECT $1, $2, $3, coalesce(max(id), 0) FROM postings
ON CONFLICT (user_id, asset_id) DO UPDATE SET above = $3, after_posting = excluded.after_posting
"""
RULES = """
SELECT to_json(assets) AS asset, above FROM prize_rules JOIN assets ON assets.id = asset_id
WHERE user_id = $1 ORDER BY chain, assets.id
"""
# An account's postings are numbered in the order of their commits, so none is passed over.
DUE = """
SELECT rule.user_id, to_json(assets) AS asset, saved.address, prize.*
FROM prize_rules rule JOIN assets ON assets.id = rule.asset_id
JOIN saved_wallets saved ON (saved.user_id, saved.chain) = (rule.user_id, assets.chain)
JOIN accounts ON (accounts.user_id, accounts.asset_id) = (rule.user_id, assets.id)
    AND kind = 'available'
CROSS JOIN LATERAL (
    SELECT posting_id, amount, postings.ref AS game_id
    FROM entries JOIN postings ON postings.id = posting_id
    WHERE account_id = accounts.id AND posting_id > after_posting AND amount > above
    AND postings.kind = 'prize' ORDER BY posting_id LIMIT 1
) prize
WHERE assets.chain = $1
"""
PASS = """
UPDATE prize_rules rule SET after_posting = $3 FROM saved_wallets saved
WHERE (rule.user_id, asset_id) = ($1, $2) AND after_posting < $3
AND (saved.user_id, chain, address) = ($1, $4, $5) RETURNING true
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


class _Prize(BaseModel):
    user_id: int
    asset: Asset
    address: str
    posting_id: int
    amount: int
    game_id: str


async def saved_wallets(sql: Sql, user_id: int) -> dict[str, str]:
    """Addresses by chain."""
    query = "SELECT chain, address FROM saved_wallets WHERE user_id = $1"
    return {row["chain"]: row["address"] for row in await sql.rows(query, user_id)}


async def save_wallet(tx: Tx, user_id: int, chain: str, address: str) -> None:
    await tx.execute(SAVE, user_id, chain, address)


async def forget_wallet(tx: Tx, user_id: int, chain: str) -> None:
    await tx.execute("DELETE FROM saved_wallets WHERE (user_id, chain) = ($1, $2)", user_id, chain)
    await tx.execute(FORGET_RULES, user_id, chain)


async def prize_rules(sql: Sql, user_id: int) -> list[PrizeRule]:
    return await sql.all(PrizeRule, RULES, user_id)


async def set_prize_rule(tx: Tx, user_id: int, asset: Asset, above: int | None) -> None:
    """It applies to prizes won from now on. With no amount, the rule ends."""
    if above is None:
        query = "DELETE FROM prize_rules WHERE (user_id, asset_id) = ($1, $2)"
        await tx.execute(query, user_id, asset.id)
    else:
        await tx.execute(SET_RULE, user_id, asset.id, above)


async def forward_prizes(vault: Vault) -> None:
    """A prize that cannot be sent stays in the balance, and its winner is told why."""
    for prize in await vault.database.all(_Prize, DUE, vault.chain.name):
        try:
            await _forward(vault, prize)
        except InsufficientFunds:
            continue  # The balance has just changed, so the next round quotes again.
        except Refusal as refusal:
            if refusal.reason != "chain_unreachable":
                await _keep(vault, prize, refusal)


async def _pass(tx: Tx, prize: _Prize) -> bool:
    """False if another worker has dealt with it, or the player has changed their mind."""
    rule = (prize.user_id, prize.asset.id, prize.posting_id)
    return bool(await tx.value(PASS, *rule, prize.asset.chain, prize.address))


async def _forward(vault: Vault, prize: _Prize) -> None:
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


async def _keep(vault: Vault, prize: _Prize, refusal: Refusal) -> None:
    async with vault.database.transaction() as tx:
        if await _pass(tx, prize):
            facts = {"game": prize.game_id, "reason": refusal.reason, "facts": refusal.facts}
            await tell(tx, prize.user_id, "wallet.kept", **facts)
