"""Survivor, as `survivor.vy` plays it."""

from collections import Counter
from math import ceil
from typing import Literal, Self

from croupier.games.moves import Frozen
from croupier.games.onchain.round import MARGIN_SECONDS, Deployment, Event, Round, require_same
from croupier.games.survivor import (
    FEWEST_PLAYERS,
    MOST_IN_A_TRIGGER,
    MOST_SEATS,
    eliminate,
    reward,
    share_pool,
)
from croupier.refusal import Refusal

FEE = 5 * 10**14
SHORTEST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 60, 600
IDLE_SECONDS = 30 * 60
INTERVAL_SECONDS = 10
COOLDOWN_SECONDS = 11
OVERDUE_SECONDS = 60


class Elimination(Frozen):
    """`by` is the triggerer. An overdue elimination has none."""

    player: str
    by: str | None
    beacon_round: int


class SurvivorRound(Round):
    kind: Literal["survivor"] = "survivor"
    wait: int
    alive: list[str] = []
    eliminations: list[Elimination] = []
    triggered_at: int = 0
    eliminated_at: int = 0
    # Who is carrying out eliminations, and how many more they may.
    triggerer: str | None = None
    allowed: int = 0

    @classmethod
    def opened(cls, deployment: Deployment, round_id: int, at: int, wait: int) -> Self:
        if not SHORTEST_WAIT_SECONDS <= wait <= LONGEST_WAIT_SECONDS:
            raise ValueError("the wait is out of range")
        return cls(
            deployment=deployment,
            id=round_id,
            fee=FEE,
            seats=MOST_SEATS,
            deadline=at + IDLE_SECONDS,
            wait=wait,
        )

    @property
    def summary(self) -> dict[str, int]:
        return super().summary | {"alive": len(self.alive)}

    @property
    def will_play(self) -> bool:
        return len(self.roster) >= FEWEST_PLAYERS

    @property
    def first_beacon(self) -> int:
        return self.beacon_round(1)

    @property
    def cancel_at(self) -> int:
        if not self.will_play:
            return self.deadline
        return max(self.deadline, self.eliminated_at) + self.deployment.stall_seconds

    @property
    def winners(self) -> list[str]:
        return self.alive if self.payouts and not self.cancelled else []

    @property
    def next_due_at(self) -> int:
        return self.due_at(len(self.eliminations) + 1)

    @property
    def carried_out(self) -> Counter[str]:
        return Counter(each.by for each in self.eliminations if each.by)

    @property
    def rewards(self) -> dict[str, int]:
        total = len(self.roster) - 1
        return {by: reward(self.pot, count, total) for by, count in self.carried_out.items()}

    @property
    def unpushed(self) -> dict[str, int]:
        return (self.payouts or {}) if self.cancelled else self.rewards

    def due_at(self, number: int) -> int:
        return self.deadline + MARGIN_SECONDS + INTERVAL_SECONDS * number

    def beacon_round(self, number: int) -> int:
        return self.deployment.beacon.first_round_from(self.due_at(number))

    def beacons_due(self, at: float) -> list[int]:
        """The drand rounds of the eliminations due by then, as many as one call takes."""
        to_come = range(len(self.eliminations) + 1, len(self.roster))[:MOST_IN_A_TRIGGER]
        return [self.beacon_round(number) for number in to_come if self.due_at(number) <= at]

    def join(self, player: str, at: int) -> None:
        super().join(player, at)
        self.alive.append(player)
        if len(self.roster) <= FEWEST_PLAYERS:
            self.deadline = at + (self.wait if self.will_play else IDLE_SECONDS)

    def beacons_for(self, player: str | None, at: float) -> list[int]:
        """What `player` may carry out now. With no player, what is overdue."""
        if self.payouts is not None:
            raise Refusal("game_over")
        if player is None:
            return self.beacons_due(at - OVERDUE_SECONDS)
        if player not in self.alive:
            raise Refusal("eliminated" if player in self.roster else "not_seated")
        if not self.will_play:
            raise Refusal("not_started")
        cooled_at = self.triggered_at + COOLDOWN_SECONDS
        if (wait := ceil(max(cooled_at, self.next_due_at) - at)) > 0:
            raise Refusal("cooling_down" if at < cooled_at else "nothing_due", seconds=wait)
        return self.beacons_due(at)

    def trigger(self, player: str | None, at: int) -> None:
        self.allowed = len(self.beacons_for(player, at))
        self.triggerer, self.eliminated_at = player, at
        if player:
            self.triggered_at = at

    def eliminate(self, signature: str) -> str:
        if not self.allowed or self.payouts is not None:
            raise Refusal("nothing_due", seconds=0)
        number = len(self.eliminations) + 1
        beacon_round = self.beacon_round(number)
        draw = self.draw(self.randomness(beacon_round, signature), number)
        player, self.alive = eliminate(self.alive, draw)
        self.allowed -= 1
        self.eliminations.append(
            Elimination(player=player, by=self.triggerer, beacon_round=beacon_round)
        )
        if len(self.alive) == 1:
            self.payouts = share_pool(self.pot, self.alive[0], self.carried_out, number)
        return player

    def follow(self, event: Event) -> None:
        match event.name:
            case "Triggered":
                self.trigger(event.player, event.at)
            case "Eliminated":
                require_same("eliminated player", event.player, self.eliminate(event.signature))
            case "Finished":
                require_same("winner", [event.player], self.winners)
                require_same("prize", event.numbers["prize"], self.pot - sum(self.rewards.values()))
            case _:
                raise ValueError("Survivor has no such event")
