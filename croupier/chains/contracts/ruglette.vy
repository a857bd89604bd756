# pragma version ==0.4.3
# pragma nonreentrancy on
"""
@title Ruglette
@notice A reverse raffle that drand decides: a few losers are drawn, and everybody else shares
        their fees. Any number of rounds can be live.
        There is no owner, upgrade, pause or fee. This contract has not been audited.
"""

from . import beacon
from . import purse

initializes: beacon
initializes: purse
exports: (beacon.parameters, beacon.randomnessOf)

SEATS: constant(uint256) = 100
LONGEST_LOBBY: constant(uint256) = 7 * 24 * 60 * 60

# A round's stage. One that was never opened has 0.
LIVE: constant(uint256) = 1
FINISHED: constant(uint256) = 2
CANCELLED: constant(uint256) = 3

struct Round:
    stage: uint256
    entries: uint256
    seats: uint256
    losers: uint256
    openedAt: uint256
    deadline: uint256
    fee: uint256

struct Result:
    # One bit for each seat, the first seat lowest.
    lost: uint256
    pushed: uint256
    # The place among the winners from which the remainder is handed out.
    remainderFrom: uint256

event Opened:
    roundId: indexed(uint256)
    fee: uint256
    seats: uint256
    losers: uint256
    deadline: uint256
    at: uint256

event Joined:
    roundId: indexed(uint256)
    player: indexed(address)
    at: uint256

event Drawn:
    roundId: indexed(uint256)
    lost: uint256
    remainderFrom: uint256
    signature: Bytes[beacon.SIGNATURE_BYTES]
    at: uint256

event Cancelled:
    roundId: indexed(uint256)
    at: uint256

# Each is followed by Paid or Bounced.
event Pushed:
    roundId: indexed(uint256)
    player: indexed(address)
    amount: uint256

# A Round or a Result is packed into one word, since storage is most of a join's cost.
rounds: HashMap[uint256, uint256]
results: HashMap[uint256, uint256]
rosters: HashMap[uint256, address[SEATS]]
isSeated: public(HashMap[uint256, HashMap[address, bool]])


@deploy
def __init__(key: bytes32[8], genesis: uint256, period: uint256, stall: uint256):
    beacon.__init__(key, genesis, period, stall)


@external
@payable
def createRoom(seats: uint256, losers: uint256, deadline: uint256) -> uint256:
    """
    @notice Opens a round whose fee is the value sent, and takes its first seat.
    @param losers How many lose if it fills. At least 1, and fewer than the seats.
    @param deadline When joining ends, at most 7 days ahead.
    @return The round's ID.
    """
    return self._open(msg.sender, seats, losers, deadline)


@external
@payable
def createRoomFor(player: address, seats: uint256, losers: uint256, deadline: uint256) -> uint256:
    """@notice As `createRoom`, but the first seat is `player`'s."""
    return self._open(player, seats, losers, deadline)


@external
@payable
def joinGame(roundId: uint256):
    """@notice Takes a seat, for exactly the round's fee."""
    self._join(roundId, msg.sender)


@external
@payable
def joinFor(roundId: uint256, player: address):
    """@notice Pays for `player`'s seat. Whatever the seat wins or gets back is the player's."""
    self._join(roundId, player)


@external
def draw(roundId: uint256, signature: Bytes[beacon.SIGNATURE_BYTES]):
    """
    @notice Draws the losers. Anyone may, from 60 seconds after the deadline.
    @param signature The beacon that `beaconRoundOf` names.
    """
    round: Round = self._round(roundId)
    count: uint256 = self._loser_count(round)
    assert round.stage == LIVE and count > 0, "nothing to draw"
    assert block.timestamp >= round.deadline + beacon.MARGIN, "not due"
    number: uint256 = beacon._first_round_from(round.deadline + beacon.MARGIN)
    randomness: bytes32 = beacon._randomness(number, signature)

    # A partial Fisher-Yates shuffle. A place holds its seat's number plus 1, or 0 if it has
    # not been touched, which saves filling the array.
    order: uint256[SEATS] = empty(uint256[SEATS])
    lost: uint256 = 0
    for place: uint256 in range(count, bound=SEATS):
        after: uint256 = unsafe_add(place, 1)
        drawn: uint256 = beacon._draw(randomness, roundId, after)
        chosen: uint256 = unsafe_add(place, drawn % unsafe_sub(round.entries, place))
        held: uint256 = order[chosen]
        lost |= 1 << (chosen if held == 0 else unsafe_sub(held, 1))
        held = order[place]
        order[chosen] = after if held == 0 else held
    start: uint256 = beacon._draw(randomness, roundId, 0) % (round.entries - count)

    round.stage = FINISHED
    self._save_round(roundId, round)
    self._save_result(roundId, Result(lost=lost, pushed=0, remainderFrom=start))
    log Drawn(
        roundId=roundId, lost=lost, remainderFrom=start, signature=signature, at=block.timestamp
    )


@external
def cancelRound(roundId: uint256):
    """
    @notice Cancels a round that closed with too few entries for one loser, or that nobody has
            drawn for the stall window. Anyone may. `pushPayouts` then returns the fees.
    """
    round: Round = self._round(roundId)
    assert round.stage == LIVE, "no live round"
    ends: uint256 = round.deadline
    if self._loser_count(round) > 0:
        ends += beacon.MARGIN + beacon.STALL
    assert block.timestamp >= ends, "the round is still live"
    round.stage = CANCELLED
    self._save_round(roundId, round)
    log Cancelled(roundId=roundId, at=block.timestamp)


@external
def pushPayouts(roundId: uint256, first: uint256 = 0, count: uint256 = SEATS):
    """
    @notice Pushes a round's prizes or refunds, each once. Anyone may.
    @param first The first seat to pay, counted from 0.
    @param count How many seats to pay. With 1, a player collects only their own.
    """
    round: Round = self._round(roundId)
    assert round.stage == FINISHED or round.stage == CANCELLED, "the round has not ended"
    result: Result = self._result(roundId)
    amounts: DynArray[uint256, SEATS] = self._unpushed(round, result)
    end: uint256 = min(first + min(count, SEATS), round.entries)
    assert first < end, "no such seat"
    result.pushed |= (1 << end) - (1 << first)
    self._save_result(roundId, result)
    for seat: uint256 in range(first, end, bound=SEATS):
        if amounts[seat] > 0:
            player: address = self.rosters[roundId][seat]
            log Pushed(roundId=roundId, player=player, amount=amounts[seat])
            purse._push(player, amounts[seat])


@external
def claimTo(to: address):
    """@notice Sends the caller's bounced payouts to any address."""
    purse._claim(msg.sender, to)


@external
@view
def getRound(roundId: uint256) -> Round:
    """@return The round, whose stage is 0 (not opened), 1 (live), 2 (finished) or 3 (cancelled)."""
    return self._round(roundId)


@external
@view
def getResult(roundId: uint256) -> Result:
    """@return Which seats lost, and which have been pushed their payout."""
    return self._result(roundId)


@external
@view
def roster(roundId: uint256) -> DynArray[address, SEATS]:
    """@return The players, by seat."""
    found: DynArray[address, SEATS] = []
    for seat: uint256 in range(self._round(roundId).entries, bound=SEATS):
        found.append(self.rosters[roundId][seat])
    return found


@external
@view
def unpushed(roundId: uint256) -> DynArray[uint256, SEATS]:
    """@return What `pushPayouts` would send, by seat."""
    return self._unpushed(self._round(roundId), self._result(roundId))


@external
@view
def owed(player: address) -> uint256:
    """@return The bounced payouts that `player` can claim."""
    return purse.kept[player]


@external
@view
def beaconRoundOf(roundId: uint256) -> uint256:
    """@return The drand round that decides this one."""
    round: Round = self._round(roundId)
    assert round.stage != 0, "no such round"
    return beacon._first_round_from(round.deadline + beacon.MARGIN)


@internal
@payable
def _open(player: address, seats: uint256, losers: uint256, deadline: uint256) -> uint256:
    assert seats <= SEATS and losers >= 1 and losers < seats, "bad seats or losers"
    assert msg.value > 0 and msg.value < 2**128, "wrong fee"
    assert deadline <= block.timestamp + LONGEST_LOBBY, "deadline too far"
    # The ID is the hash of the terms, so a reorg cannot put other terms under a join.
    roundId: uint256 = convert(
        sha256(abi_encode(player, msg.value, seats, losers, deadline)), uint256
    )
    assert self.rounds[roundId] == 0, "already opened"
    round: Round = Round(
        stage=LIVE,
        entries=0,
        seats=seats,
        losers=losers,
        openedAt=block.timestamp,
        deadline=deadline,
        fee=msg.value,
    )
    self._save_round(roundId, round)
    log Opened(
        roundId=roundId,
        fee=msg.value,
        seats=seats,
        losers=losers,
        deadline=deadline,
        at=block.timestamp,
    )
    self._join(roundId, player)
    return roundId


@internal
@payable
def _join(roundId: uint256, player: address):
    round: Round = self._round(roundId)
    assert round.stage == LIVE and block.timestamp < round.deadline, "lobby closed"
    assert round.entries < round.seats, "lobby full"
    assert msg.value == round.fee, "wrong fee"
    assert player != empty(address) and player != self, "bad address"
    assert not self.isSeated[roundId][player], "already seated"
    self.isSeated[roundId][player] = True
    self.rosters[roundId][round.entries] = player
    round.entries += 1
    self._save_round(roundId, round)
    log Joined(roundId=roundId, player=player, at=block.timestamp)


@internal
@pure
def _loser_count(round: Round) -> uint256:
    return 0 if round.stage == 0 else round.entries * round.losers // round.seats


@internal
@pure
def _unpushed(round: Round, result: Result) -> DynArray[uint256, SEATS]:
    winners: uint256 = round.entries - self._loser_count(round)
    pot: uint256 = round.entries * round.fee
    amounts: DynArray[uint256, SEATS] = []
    place: uint256 = 0
    for seat: uint256 in range(round.entries, bound=SEATS):
        amount: uint256 = 0
        if round.stage == CANCELLED:
            amount = round.fee
        elif round.stage == FINISHED and (result.lost >> seat) & 1 == 0:
            amount = pot // winners
            if (place + winners - result.remainderFrom) % winners < pot % winners:
                amount += 1
            place += 1
        amounts.append(amount if (result.pushed >> seat) & 1 == 0 else 0)
    return amounts


@internal
@view
def _round(roundId: uint256) -> Round:
    word: uint256 = self.rounds[roundId]
    return Round(
        stage=word % 2**8,
        entries=(word >> 8) % 2**8,
        seats=(word >> 16) % 2**8,
        losers=(word >> 24) % 2**8,
        openedAt=(word >> 32) % 2**48,
        deadline=(word >> 80) % 2**48,
        fee=word >> 128,
    )


@internal
def _save_round(roundId: uint256, round: Round):
    self.rounds[roundId] = (
        round.stage
        | round.entries << 8
        | round.seats << 16
        | round.losers << 24
        | round.openedAt << 32
        | round.deadline << 80
        | round.fee << 128
    )


@internal
@view
def _result(roundId: uint256) -> Result:
    word: uint256 = self.results[roundId]
    return Result(lost=word % 2**100, pushed=(word >> 100) % 2**100, remainderFrom=word >> 200)


@internal
def _save_result(roundId: uint256, result: Result):
    self.results[roundId] = result.lost | result.pushed << 100 | result.remainderFrom << 200
