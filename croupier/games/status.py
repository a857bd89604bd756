"""The little that a game's workflow knows of it. All of it is public."""

from dataclasses import dataclass, field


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
    # By user ID. The relay adds them to a signal, so that no move has to look them up.
    names: dict[str, str] = field(default_factory=dict)
