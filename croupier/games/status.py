"""The little that a game's workflow knows of it. All of it is public."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Status:
    game_id: str
    version: int
    stage: str
    # `timer` and `timer_at`, under the names that histories have them by.
    alarm: str | None
    alarm_at: float | None
    group_id: int
    asset: str
    pot: str
    players: list[int]
    # By user ID. The relay adds them to a signal, so that no move has to look them up.
    names: dict[str, str] = field(default_factory=dict)
    # False only in what the first release wrote: see `activities/first_release.py`.
    named_steps: bool = False

    @property
    def timer(self) -> str | None:
        """The kind of the next timer. An ended game has none."""
        return self.alarm

    @property
    def timer_at(self) -> float:
        return self.alarm_at or 0
