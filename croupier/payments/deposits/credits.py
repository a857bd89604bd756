"""Credits what a chain's scan finds."""

from dataclasses import dataclass

from pydantic import BaseModel

from croupier.chains.interface import Deposit, OwnTransaction, Scan, Signed, Token, Watch
from croupier.db.database import Sql, Tx
from croupier.ledger.accounts import Kind, available, pooled
from croupier.ledger.postings import post, transfer
from croupier.messaging.outbox import OutboxMessage, send, tell
from croupier.money.assets import Asset
from croupier.payments.custody import Vault, assets_on, token_of
from croupier.payments.deposits.winnings import round_that_paid

# Where finality takes longer than this, a player is also told when a deposit is first seen.
LONG_WAIT_SECONDS = 30

# A token may have been sent back before it was listed. What went back is not a deposit.
WATCHES = """
WITH returns AS (
    SELECT strays.address, token, max(height) FILTER (WHERE payouts.state = 'done') AS height,
        bool_or(finished_at IS NULL OR unscanned) AS under_way
    FROM strays JOIN payouts ON payouts.id = strays.payout_id
    LEFT JOIN attempts ON attempts.payout_id = payouts.id WHERE strays.chain = $1 GROUP BY 1, 2
)
SELECT owned.address, greatest(since, height), user_id, assets.id AS asset_id, cursor
FROM deposit_addresses owned JOIN assets USING (chain)
LEFT JOIN watches ON (watches.asset_id, watches.address) = (assets.id, owned.address)
LEFT JOIN returns ON (returns.address, token) = (owned.address, assets.address)
WHERE chain = $1 AND user_id IS NOT NULL AND assets.id = ANY($2) AND under_way IS NOT true
"""
OURS = """
SELECT coalesce(source, payouts.address), assets.address AS token, decimals,
    attempts.txid, raw, sender, nonce, notes
FROM attempts JOIN payouts ON payouts.id = payout_id JOIN assets ON assets.id = asset_id
WHERE attempts.chain = $1 AND unscanned ORDER BY attempts.id
"""
CLAIM_SCAN = """
UPDATE networks SET scans = scans + 1, cursor = coalesce($3, cursor)
WHERE chain = $1 AND scans = $2 RETURNING true
"""
FORGET_PENDING = """
DELETE FROM deposits USING assets WHERE NOT final AND assets.id = asset_id AND chain = $1
"""
RECORD = """
INSERT INTO deposits (asset_id, address, key, user_id, amount, txid, final)
VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING RETURNING true
"""
MOVE_CURSOR = """
INSERT INTO watches (asset_id, address, cursor) VALUES ($1, $2, $3)
ON CONFLICT (asset_id, address) DO UPDATE SET cursor = $3
"""
ACCOUNT_FOR = "UPDATE attempts SET unscanned = false WHERE chain = $1 AND txid = ANY($2)"
PENDING = """
SELECT to_json(assets) AS asset, sum(amount) AS amount
FROM deposits JOIN assets ON assets.id = asset_id
WHERE user_id = $1 AND NOT final GROUP BY assets.id
"""


class PendingDeposit(BaseModel):
    asset: Asset
    amount: int


@dataclass(frozen=True)
class _Owner:
    user_id: int
    asset: Asset


async def pending_deposits(sql: Sql, user_id: int) -> list[PendingDeposit]:
    return await sql.all(PendingDeposit, PENDING, user_id)


async def scan_deposits(vault: Vault) -> list[Watch]:
    """One scan. Returns the watches whose history and balance disagree."""
    database, name = vault.database, vault.chain.name
    query = "SELECT scans, cursor FROM networks WHERE chain = $1"
    [(scans, cursor)] = await database.rows(query, name)
    owners = await _watches(vault)

    async def ours() -> list[OwnTransaction]:
        return [
            OwnTransaction(txid, address, Token(token, decimals), Signed(txid, *rest))
            for address, token, decimals, txid, *rest in await database.rows(OURS, name)
        ]

    scan = await vault.chain.scan(list(owners), cursor, ours)
    async with database.transaction() as tx:
        # If another worker has scanned meanwhile, this scan began from stale cursors.
        if await tx.value(CLAIM_SCAN, name, scans, scan.cursor):
            await _store(tx, vault, scan, owners)
    return scan.unexplained


async def _watches(vault: Vault) -> dict[Watch, _Owner]:
    assets = {asset.id: asset for asset in await assets_on(vault.database, vault.chain)}
    rows = await vault.database.rows(WATCHES, vault.chain.name, list(assets))
    return {
        Watch(address, token_of(assets[asset_id]), since, cursor): _Owner(user_id, assets[asset_id])
        for address, since, user_id, asset_id, cursor in rows
    }


async def _store(tx: Tx, vault: Vault, scan: Scan, owners: dict[Watch, _Owner]) -> None:
    await tx.execute(FORGET_PENDING, vault.chain.name)
    # In the order in which postings lock accounts, so as not to deadlock with one.
    for deposit in sorted(scan.deposits, key=lambda found: owners[found.watch].user_id):
        if await _record(tx, deposit, owners[deposit.watch], final=True):
            await _credit(tx, vault, deposit, owners[deposit.watch])
    for deposit in scan.pending:
        await _record(tx, deposit, owners[deposit.watch], final=False)
        if vault.chain.finality_seconds > LONG_WAIT_SECONDS:
            await _announce(tx, vault, deposit, owners[deposit.watch])
    for watch, cursor in scan.cursors.items():
        await tx.execute(MOVE_CURSOR, owners[watch].asset.id, watch.address, cursor)
    await tx.execute(ACCOUNT_FOR, vault.chain.name, list(scan.accounted))


async def _record(tx: Tx, deposit: Deposit, owner: _Owner, *, final: bool) -> bool:
    identity = (owner.asset.id, deposit.watch.address, deposit.key)
    return bool(
        await tx.value(RECORD, *identity, owner.user_id, deposit.amount, deposit.txid, final)
    )


async def _announce(tx: Tx, vault: Vault, deposit: Deposit, owner: _Owner) -> None:
    if await round_that_paid(tx, deposit, owner.user_id, owner.asset.id):
        return  # The round's result has said that it is coming.
    facts = {"amount": owner.asset.show(deposit.amount), "seconds": vault.chain.finality_seconds}
    key = f"seen:{owner.asset.id}:{deposit.watch.address}:{deposit.key}"
    await send(tx, OutboxMessage(kind="deposit.seen", facts=facts, user_id=owner.user_id, key=key))


async def _credit(tx: Tx, vault: Vault, deposit: Deposit, owner: _Owner) -> None:
    asset, account = owner.asset, available(owner.user_id, owner.asset.id)
    legs = transfer(pooled(Kind.CUSTODY, asset.id, "deposits"), account, deposit.amount)
    key = f"deposit:{asset.id}:{deposit.watch.address}:{deposit.key}"
    round_id = await round_that_paid(tx, deposit, owner.user_id, asset.id)
    posted = await post(tx, key, "deposit", legs, round_id or deposit.txid or "")
    await tell(
        tx,
        owner.user_id,
        "deposit.credited",
        amount=asset.show(deposit.amount),
        balance=asset.show(posted.balances_after[account]),
        url=deposit.txid and vault.chain.explorer_url(deposit.txid),
        round=round_id,
    )
