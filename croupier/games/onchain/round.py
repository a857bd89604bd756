"""What a round of either contract has: its lobby, its beacons and its ending."""

import hashlib
from abc import abstractmethod
from functools import lru_cache
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field

from croupier.games.beacon import BeaconChain
from croupier.games.moves import FAIL_FAST, Frozen, Whole, WholeTime
from croupier.money.assets import Units
from croupier.refusal import Refusal

MARGIN_SECONDS = 60
LIVE, FINISHED, CANCELLED = 1, 2, 3

Kind = Literal["survivor", "ruglette"]
ONCHAIN_KINDS: tuple[Kind, ...] = get_args(Kind)
Address = Annotated[str, Field(pattern="^0x[0-9a-fA-F]{40}$")]
Word = Annotated[Units, Field(lt=2**256)]


class Deployment(Frozen):
    """All that a contract is made from, which fixes its address."""

    kind: Kind
    chain_id: Whole
    beacon: BeaconChain
    stall_seconds: Whole
    address: Address


class Event(Frozen):
    """One log of a round. A signature is compressed, as drand serves it."""

    name: str
    block: Whole
    txid: str
    at: WholeTime = 0
    player: Address | None = None
    signature: str = ""
    numbers: Annotated[dict[str, Word], FAIL_FAST] = {}


class Round(BaseModel):
    """Times are the chain's. A rule refuses what the contract would revert."""

    deployment: Deployment
    id: Word
    fee: Units
    seats: int
    deadline: int
    roster: list[str] = []
    cancelled: bool = False
    # Prizes and rewards, or refunds. None while the round is live.
    payouts: dict[str, Units] | None = None

    @property
    def label(self) -> str:
        """The ID as people quote it. Ruglette's is a hash."""
        return f"0x{self.id:064x}" if self.id >> 64 else str(self.id)

    @property
    def summary(self) -> dict[str, int]:
        """What the contract's `getRound` must say, in its terms."""
        stage = LIVE if self.payouts is None else CANCELLED if self.cancelled else FINISHED
        return {"stage": stage, "entries": len(self.roster)}

    @property
    def pot(self) -> int:
        return self.fee * len(self.roster)

    @property
    @abstractmethod
    def will_play(self) -> bool:
        """Whether it has enough players for a draw."""

    @property
    @abstractmethod
    def first_beacon(self) -> int:
        """The drand round before which every join must be known."""

    @property
    @abstractmethod
    def cancel_at(self) -> int: ...

    @property
    @abstractmethod
    def winners(self) -> list[str]: ...

    @property
    @abstractmethod
    def unpushed(self) -> dict[str, int]:
        """What `pushPayouts` has to send once it has ended, as far as its events tell."""

    @abstractmethod
    def follow(self, event: Event) -> None:
        """Takes one of the contract's own events. Raises ValueError if the rules disagree."""

    def is_open(self, at: float) -> bool:
        return self.payouts is None and at < self.deadline

    def require_seat_for(self, player: str, at: float) -> None:
        if player in self.roster:
            raise Refusal("already_seated")
        if not self.is_open(at) or len(self.roster) == self.seats:
            raise Refusal("lobby_closed")

    def join(self, player: str, at: int) -> None:
        self.require_seat_for(player, at)
        self.roster.append(player)

    def cancel(self, at: int) -> None:
        if self.payouts is not None or at < self.cancel_at:
            raise Refusal("too_late_to_cancel")
        self.cancelled = True
        self.payouts = dict.fromkeys(self.roster, self.fee)

    def randomness(self, beacon_round: int, signature: str) -> bytes:
        if not _verifies(self.deployment.beacon, beacon_round, signature):
            raise ValueError(f"the signature is not that of beacon round {beacon_round}")
        return hashlib.sha256(bytes.fromhex(signature)).digest()

    def draw(self, randomness: bytes, number: int) -> int:
        contract = int(self.deployment.address, 16)
        return hash_of_words(int.from_bytes(randomness), contract, self.id, number)


def hash_of_words(*words: int) -> int:
    return int.from_bytes(hashlib.sha256(b"".join(word.to_bytes(32) for word in words)).digest())


def require_same(what: str, stated: object, computed: object) -> None:
    if stated != computed:
        raise ValueError(f"the {what} is not what the draws and rules give")


# A live round is played again from its first event whenever it changes.
_verifies = lru_cache(maxsize=4096)(BeaconChain.verifies)
