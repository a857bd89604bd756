"""Target's durations."""

from typing import Self

from pydantic import BaseModel, model_validator

from croupier.settings.games import Seconds


class TargetSettings(BaseModel):
    target_shortest_seconds: Seconds = 15
    target_longest_seconds: Seconds = 86400
    # Only a group's admins may start a longer one, since it keeps others from starting theirs.
    target_member_longest_seconds: Seconds = 600
    target_countdown_seconds: Seconds = 5
    target_reopen_seconds: Seconds = 30

    @model_validator(mode="after")
    def _target_is_playable(self) -> Self:
        shortest = self.target_shortest_seconds
        if not shortest <= self.target_member_longest_seconds <= self.target_longest_seconds:
            raise ValueError(
                "CROUPIER_TARGET_MEMBER_LONGEST_SECONDS must lie between "
                "CROUPIER_TARGET_SHORTEST_SECONDS and CROUPIER_TARGET_LONGEST_SECONDS"
            )
        if 2 * self.target_countdown_seconds > shortest:
            raise ValueError(
                "CROUPIER_TARGET_COUNTDOWN_SECONDS must be at most half of "
                "CROUPIER_TARGET_SHORTEST_SECONDS"
            )
        return self
