"""What a running workflow shows in the Temporal UI."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from temporalio import workflow

from croupier.games.status import Status
from croupier.temporal.client import PLAYER, STAGE

# Each signal carries them, and stays in the history.
MOST_NAMES = 20


def as_text(text: str) -> str:
    """A Markdown code span: escapes alone would leave an address in a name a link."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.split())} {fence}"


def index_stage(stage: str, players: Sequence[int] | None = None) -> None:
    """Costs a history event and a visibility write, so it acts only when the stage has changed."""
    if workflow.info().typed_search_attributes.get(STAGE) != stage:
        seated = [] if players is None else [PLAYER.value_set([str(id) for id in players])]
        workflow.upsert_search_attributes([STAGE.value_set(str(stage)), *seated])


def show_game(status: Status) -> None:
    """The UI asks for this by a query, so it adds nothing to the history."""
    timer = "none"
    if status.timer:
        at = datetime.fromtimestamp(status.timer_at, UTC)
        timer = f"`{status.timer}` at {at:%Y-%m-%d %H:%M:%S} UTC"
    seats = [
        f"{seat}. {as_text(status.names.get(str(player), '?'))} ({player})"
        for seat, player in enumerate(status.players[:MOST_NAMES], 1)
    ]
    more = "\n\nand others" if len(status.players) > MOST_NAMES else ""
    workflow.set_current_details(
        f"**Stage:** {status.stage} · **Pot:** {status.pot}\n\n**Next timer:** {timer}\n\n"
        + "\n".join(seats)
        + more
    )
