"""Ruglette, as `ruglette.vy` plays it."""

from typing import Literal, Self

from croupier.games.onchain.round import (
    MARGIN_SECONDS,
    Deployment,
    Event,
    Round,
    hash_of_words,
    require_same,
)
from croupier.games.ruglette import MOST_SEATS, choose_losers, loser_count, split_pot
from croupier.refusal import Refusal

LONGEST_LOBBY_SECONDS = 7 * 86400
HIGHEST_FEE = 2**128 - 1


def id_of(creator: str, fee: int, seats: int, losers: int, deadline: int) -> int:
    return hash_of_words(int(creator, 16), fee, seats, losers, deadline)


class RugletteRound(Round):
    kind: Literal["ruglette"] = "ruglette"
    losers: int
    lost: list[str] = []
    remainder_from: int = 0
    pushed: list[str] = []

    @classmethod
    def opened(
        cls, deployment: Deployment, round_id: int, fee: int, seats: int, losers: int, deadline: int
    ) -> Self:
        if not (1 <= losers < seats <= MOST_SEATS and 0 < fee <= HIGHEST_FEE and deadline < 2**37):
            raise ValueError("the terms are out of range")
        return cls(
            deployment=deployment,
            id=round_id,
            fee=fee,
            seats=seats,
            losers=losers,
            deadline=deadline,
        )

    @property
    def losers_due(self) -> int:
        return loser_count(len(self.roster), self.losers, self.seats)

    @property
    def will_play(self) -> bool:
        return self.losers_due > 0

    @property
    def draw_at(self) -> int:
        return self.deadline + MARGIN_SECONDS

    @property
    def first_beacon(self) -> int:
        return self.deployment.beacon.first_round_from(self.draw_at)

    @property
    def cancel_at(self) -> int:
        return self.draw_at + self.deployment.stall_seconds if self.will_play else self.deadline

    @property
    def winners(self) -> list[str]:
        return [player for player in self.roster if player not in self.lost] if self.lost else []

    def join(self, player: str, at: int) -> None:
        if not self.roster:
            terms = (self.fee, self.seats, self.losers, self.deadline)
            require_same("round's ID", self.id, id_of(player, *terms))
        super().join(player, at)

    def draw_losers(self, signature: str, at: int) -> None:
        if self.payouts is not None or not self.will_play or at < self.draw_at:
            raise Refusal("nothing_due", seconds=0)
        randomness = self.randomness(self.first_beacon, signature)
        draws = [self.draw(randomness, number) for number in range(1, self.losers_due + 1)]
        self.lost = choose_losers(self.roster, draws)
        self.remainder_from = self.draw(randomness, 0) % len(self.winners)
        self.payouts = split_pot(self.pot, self.winners, self.remainder_from)

    @property
    def unpushed(self) -> dict[str, int]:
        return {who: owed for who, owed in (self.payouts or {}).items() if who not in self.pushed}

    def follow(self, event: Event) -> None:
        numbers = event.numbers
        match event.name:
            case "Drawn":
                self.draw_losers(event.signature, event.at)
                lost = sum(1 << self.roster.index(player) for player in self.lost)
                require_same("set of losers", numbers["lost"], lost)
                require_same("remainder's start", numbers["remainderFrom"], self.remainder_from)
            case "Pushed" if event.player:
                require_same("payout", numbers["amount"], self.unpushed.get(event.player))
                self.pushed.append(event.player)
            case _:
                raise ValueError("Ruglette has no such event")
