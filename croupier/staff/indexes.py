"""Indexes on other parts' tables, which keep look-ups from slowing as the books grow."""

from sqlalchemy import Index, literal_column
from sqlmodel import SQLModel

from croupier.ledger.models import PlayerTable, PostingTable
from croupier.payments.tables import AttemptTable, DepositAddressTable, DepositTable, PayoutTable
from croupier.play.tables.models import StatsTable, WinTable


def _index(name: str, table: type[SQLModel], *parts: str, **options: object) -> None:
    columns = [part if part.isidentifier() else literal_column(part) for part in parts]
    index = Index(name, *columns, **options)  # type: ignore[arg-type]
    SQLModel.metadata.tables[str(table.__tablename__)].append_constraint(index)


_index("players_words", PlayerTable, "search_words(name, username)", postgresql_using="gin")
_index("deposit_addresses_search", DepositAddressTable, "lower(address)")
_index("deposit_addresses_player", DepositAddressTable, "user_id")
_index("deposits_search", DepositTable, "lower(txid)")
_index("deposits_player", DepositTable, "user_id", "created_at")
_index("payouts_search", PayoutTable, "lower(address)", "created_at")
_index("payouts_finished", PayoutTable, "finished_at")
_index(
    "payouts_unswept",
    PayoutTable,
    "asset_id",
    postgresql_where=literal_column(
        "purpose = 'sweep' AND (finished_at IS NULL OR state = 'dropped')"
    ),
)
_index("wins_player", WinTable, "user_id")
_index("attempts_search", AttemptTable, "lower(txid)")
_index(
    "postings_prizes", PostingTable, "created_at", postgresql_where=literal_column("kind = 'prize'")
)
_index(
    "stats_leaders",
    StatsTable,
    *("group_id", "asset_id", "(paid - staked) DESC", "wins DESC", "user_id"),
)
