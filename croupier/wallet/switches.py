"""What the operator has paused. Each check reads Postgres, so a switch acts at once everywhere."""

from croupier.ledger.database import Sql, Tx
from croupier.wallet.treasury_tables import Pause, Switch

THROW = "INSERT INTO pauses (switch, set_by) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING true"
RELEASE = "DELETE FROM pauses WHERE switch = $1 RETURNING true"

# What each switch does when it is thrown.
EFFECTS = {
    Switch.GAMES: "No game can be opened. Running games finish.",
    Switch.DEPOSITS: "No address is given out. What arrives is credited when deposits resume.",
    Switch.WITHDRAWALS: "Nothing new is signed to an outside address. Payouts wait, still held.",
    Switch.WIND_DOWN: "Running games finish, and players can only withdraw.",
}


async def pauses(sql: Sql) -> dict[Switch, Pause]:
    return {pause.switch: pause for pause in await sql.all(Pause, "SELECT * FROM pauses")}


async def set_switch(tx: Tx, switch: Switch, paused: bool, by: str) -> bool:
    """Whether that changed anything."""
    return bool(await (tx.value(THROW, switch, by) if paused else tx.value(RELEASE, switch)))
