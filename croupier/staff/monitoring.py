"""Serves `/healthz` and `/metrics`. The gauges are read when asked for, so play costs nothing."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily

from croupier.db.database import Database, Sql
from croupier.messaging import outbox
from croupier.runtime.monitor import Monitor, listening

WAITING = f"""
SELECT name AS queue, {{}} FROM unnest(ARRAY['inbox', 'outbox', 'wakeups', 'timers']) name
LEFT JOIN (
    SELECT 'inbox' AS queue, arrived_at AS since FROM inbox WHERE done_at IS NULL
    UNION ALL SELECT 'outbox', * FROM ({outbox.PENDING_SINCE}) pending
    UNION ALL SELECT 'wakeups', due_at FROM wakeups
    UNION ALL SELECT 'timers', to_timestamp((state -> 'alarm' ->> 'at')::float)
        FROM games WHERE stage <> 'ended'
) waiting ON queue = name AND since <= now() GROUP BY name
"""
# Name: (meaning, a query whose last column is the value and whose others are labels).
GAUGES = {
    "croupier_queue_length": ("Work that is due and not done", WAITING.format("count(since)")),
    "croupier_queue_age_seconds": (
        "How long the oldest of it has waited",
        WAITING.format("coalesce(extract(epoch FROM now() - min(since)), 0)::float"),
    ),
    "croupier_games": (
        "Unfinished games",
        """SELECT split_part(id, '-', 1) AS game, stage, count(*) FROM (
            SELECT id, stage FROM games WHERE stage <> 'ended'
            UNION ALL SELECT id, CASE phase WHEN 'closed' THEN phase ELSE 'open' END
            FROM onchain_rounds WHERE NOT finished AND phase <> 'ended'
        ) live GROUP BY 1, 2""",
    ),
    "croupier_payouts": (
        "Unfinished payouts",
        "SELECT chain, state, count(*) FROM payouts WHERE finished_at IS NULL GROUP BY 1, 2",
    ),
}


@dataclass
class _Reading:
    gauges: list[GaugeMetricFamily]

    def collect(self) -> list[GaugeMetricFamily]:
        return self.gauges


async def exposition(sql: Sql) -> bytes:
    gauges = []
    for name, (meaning, query) in GAUGES.items():
        gauges.append(gauge := GaugeMetricFamily(name, meaning))
        for row in await sql.rows(query):
            *labels, (_, value) = row.items()
            gauge.add_sample(name, dict(labels), value)
    return generate_latest() + generate_latest(_Reading(gauges))


@asynccontextmanager
async def monitoring(database: Database, host: str, port: int) -> AsyncIterator[Monitor]:
    async def metrics(_: web.Request) -> web.Response:
        body = await exposition(database)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    monitor = Monitor(database)
    routes = [web.get("/healthz", monitor.health), web.get("/metrics", metrics)]
    async with listening("metrics", routes, host, port):
        yield monitor
