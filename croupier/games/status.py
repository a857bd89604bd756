"""The little that a game's workflow knows of it. All of it is public."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Status:
    game_id: str
    version: int
    stage: str
    # The next timer: the kind of move that it makes, and when. An ended game has none.
    alarm: str | None
    alarm_at: float | None
    group_id: int
    asset: str
    pot: str
    players: list[int]
