# pragma version ==0.4.3
# pragma nonreentrancy on
"""
@title Survivor
@notice An elimination game that drand decides. Players who trigger eliminations share a tenth
        of the pool, and the last one in gets the rest. One round is live at a time.
        There is no owner, upgrade, pause or fee. This contract has not been audited.
"""

from . import beacon
from . import purse

initializes: beacon
initializes: purse
exports: (beacon.parameters, beacon.randomnessOf)

FEE: public(constant(uint256)) = 5 * 10**14
SEATS: constant(uint256) = 100
SHORTEST_WAIT: constant(uint256) = 60
LONGEST_WAIT: constant(uint256) = 600
IDLE: constant(uint256) = 30 * 60
INTERVAL: constant(uint256) = 10
COOLDOWN: constant(uint256) = 11
OVERDUE: constant(uint256) = 60
BATCH: constant(uint256) = 20

# A round's stage. One that was never opened has 0.
LIVE: constant(uint256) = 1
FINISHED: constant(uint256) = 2
CANCELLED: constant(uint256) = 3
# The bit of a packed entry that says it is out.
OUT: constant(uint256) = 1

struct Round:
    stage: uint256
    entries: uint256
    alive: uint256
    wait: uint256
    openedAt: uint256
    # Joining ends then. With two entries or more it is the close, and no longer moves.
    deadline: uint256
    triggeredAt: uint256
    eliminatedAt: uint256
    # What the triggerers get in all, if the round finishes.
    rewards: uint256

# An address's part in the last round that it joined.
struct Entry:
    # It bars a trigger, so the elimination that ends the round does not pay to set it.
    isOut: bool
    # Those that it triggered, and so is paid for.
    eliminations: uint256
    sponsor: address
    roundId: uint256

event Opened:
    roundId: indexed(uint256)
    wait: uint256
    at: uint256

event Joined:
    roundId: indexed(uint256)
    player: indexed(address)
    at: uint256

# Each is followed by its eliminations. Overdue ones have the zero address as their player.
event Triggered:
    roundId: indexed(uint256)
    player: indexed(address)
    at: uint256

event Eliminated:
    roundId: indexed(uint256)
    player: indexed(address)
    signature: Bytes[beacon.SIGNATURE_BYTES]

event Finished:
    roundId: indexed(uint256)
    player: indexed(address)
    prize: uint256

event Cancelled:
    roundId: indexed(uint256)
    at: uint256

currentRound: public(uint256)
# A Round or an Entry is packed into one word, since storage is most of a join's cost.
rounds: HashMap[uint256, uint256]
entries: HashMap[address, uint256]
# The first `alive` of these are still in the live round.
seats: address[SEATS]


@deploy
def __init__(key: bytes32[8], genesis: uint256, period: uint256, stall: uint256):
    beacon.__init__(key, genesis, period, stall)


@external
def createRoom(wait: uint256 = LONGEST_WAIT):
    """
    @notice Opens the next round, after cancelling the last one if its time has run out.
    @param wait Seconds from the second join to the close: 60 to 600.
    """
    self._open(wait)


@external
@payable
def createRoomFor(roundId: uint256, player: address, wait: uint256):
    """@notice Pays for `player`'s seat in that round, and opens it unless somebody just has."""
    if roundId == self.currentRound + 1:
        self._open(wait)
    self._join(roundId, player)


@external
@payable
def joinGame():
    """@notice Takes a seat in the current round, for exactly the fee."""
    self._join(self.currentRound, msg.sender)


@external
@payable
def joinFor(roundId: uint256, player: address):
    """@notice Pays for `player`'s seat. Whatever the seat wins or gets back is the player's."""
    self._join(roundId, player)


@external
def triggerEliminations(signatures: DynArray[Bytes[beacon.SIGNATURE_BYTES], BATCH]):
    """
    @notice Carries out eliminations that are due, for a share of the pool. Only a player who is
            still in may, and not within 11 seconds of the last trigger.
    @param signatures The beacons of the next eliminations, in order. See `beaconRoundOf`.
    """
    self._eliminate(self.currentRound, msg.sender, signatures)


@external
def triggerFor(
    roundId: uint256, player: address, signatures: DynArray[Bytes[beacon.SIGNATURE_BYTES], BATCH]
):
    """
    @notice As `triggerEliminations`, by the sponsor of `player`'s seat. The share is the player's.
    """
    assert player != empty(address), "not in the round"
    self._eliminate(roundId, player, signatures)


@external
def eliminateOverdue(roundId: uint256, signatures: DynArray[Bytes[beacon.SIGNATURE_BYTES], BATCH]):
    """@notice Carries out eliminations that are 60 seconds overdue. Anyone may, unpaid."""
    self._eliminate(roundId, empty(address), signatures)


@external
def cancelRound(roundId: uint256 = 0):
    """
    @notice Cancels a round that found no second player in time, or that has had no elimination
            for the stall window. Anyone may. Every fee can then be claimed.
    @param roundId Left out, it is the current round.
    """
    assert roundId == 0 or roundId == self.currentRound, "not the current round"
    self._cancel()


@external
def claimRefund():
    """
    @notice Sends the caller the fees of all their cancelled rounds, and all else they are owed.
    """
    self._settle(msg.sender)
    purse._claim(msg.sender, msg.sender)


@external
def claimRefundFor(player: address):
    """@notice Sends `player` all that they are owed. Anyone may."""
    self._settle(player)
    purse._claim(player, player)


@external
def claimTo(to: address):
    """@notice Sends all that the caller is owed to any address, such as a prize that bounced."""
    self._settle(msg.sender)
    purse._claim(msg.sender, to)


@external
def pushPayouts(players: DynArray[address, SEATS]):
    """@notice Pushes to each of `players` what they are owed. Anyone may."""
    for player: address in players:
        self._settle(player)
        amount: uint256 = purse._take(player)
        if amount > 0:
            purse._push(player, amount)


@external
@view
def getRound(roundId: uint256) -> Round:
    """@return The round, whose stage is 0 (not opened), 1 (live), 2 (finished) or 3 (cancelled)."""
    return self._round(roundId)


@external
@view
def getEntry(player: address) -> Entry:
    """@return The player's part in their last round. It is cleared once that has been settled."""
    return self._entry(player)


@external
@view
def survivors() -> DynArray[address, SEATS]:
    """@return Who is still in the live round, in the order that the next draw indexes."""
    found: DynArray[address, SEATS] = []
    round: Round = self._round(self.currentRound)
    for seat: uint256 in range(round.alive if round.stage == LIVE else 0, bound=SEATS):
        found.append(self.seats[seat])
    return found


@external
@view
def owed(player: address) -> uint256:
    """@return The refunds, rewards and bounced prizes that `player` can claim."""
    return purse.kept[player] + self._earned(self._entry(player))


@external
@view
def beaconRoundOf(elimination: uint256) -> uint256:
    """
    @param elimination Counted from 1, in the current round.
    @return The drand round that decides it.
    """
    round: Round = self._round(self.currentRound)
    assert round.entries >= 2, "no close yet"
    return beacon._first_round_from(self._due_at(round.deadline, elimination))


@internal
def _open(wait: uint256):
    assert wait >= SHORTEST_WAIT and wait <= LONGEST_WAIT, "bad wait"
    if self._round(self.currentRound).stage == LIVE:
        self._cancel()
    self.currentRound += 1
    round: Round = empty(Round)
    round.stage = LIVE
    round.wait = wait
    round.openedAt = block.timestamp
    round.deadline = block.timestamp + IDLE
    self._save_round(self.currentRound, round)
    log Opened(roundId=self.currentRound, wait=wait, at=block.timestamp)


@internal
@payable
def _join(roundId: uint256, player: address):
    round: Round = self._round(roundId)
    assert round.stage == LIVE and block.timestamp < round.deadline, "lobby closed"
    assert round.entries < SEATS, "lobby full"
    assert msg.value == FEE, "wrong fee"
    assert player != empty(address) and player != self, "bad address"
    last: Entry = self._entry(player)
    assert last.roundId != roundId, "already seated"
    # The last entry is overwritten, so what it earned is carried over. That is why a claim
    # costs the same however many rounds it covers.
    earned: uint256 = self._earned(last)
    if earned > 0:
        purse.kept[player] += earned
    entry: Entry = Entry(isOut=False, eliminations=0, sponsor=msg.sender, roundId=roundId)
    self._save_entry(player, entry)

    self.seats[round.entries] = player
    round.entries += 1
    round.alive += 1
    if round.entries == 1:
        round.deadline = block.timestamp + IDLE
    elif round.entries == 2:
        round.deadline = block.timestamp + round.wait
    self._save_round(roundId, round)
    log Joined(roundId=roundId, player=player, at=block.timestamp)


@internal
def _eliminate(
    roundId: uint256, player: address, signatures: DynArray[Bytes[beacon.SIGNATURE_BYTES], BATCH]
):
    round: Round = self._round(roundId)
    assert round.stage == LIVE and round.entries >= 2, "not playing"
    assert len(signatures) > 0 and len(signatures) < round.alive, "wrong number of beacons"
    done: uint256 = round.entries - round.alive
    last_due: uint256 = self._due_at(round.deadline, done + len(signatures))
    if player == empty(address):
        assert block.timestamp >= last_due + OVERDUE, "not overdue"
    else:
        entry: Entry = self._entry(player)
        assert entry.roundId == roundId and not entry.isOut, "not in the round"
        assert msg.sender == player or msg.sender == entry.sponsor, "not the sponsor"
        assert block.timestamp >= last_due, "not due"
        assert block.timestamp >= round.triggeredAt + COOLDOWN, "cooling down"
        round.triggeredAt = block.timestamp
        # Each reward is rounded down once, so the total is kept by taking the old one out.
        round.rewards -= self._reward(round.entries, entry.eliminations)
        entry.eliminations += len(signatures)
        round.rewards += self._reward(round.entries, entry.eliminations)
        self._save_entry(player, entry)
    log Triggered(roundId=roundId, player=player, at=block.timestamp)

    winner: address = empty(address)
    # No player's code runs in here, so nobody can refuse to go out.
    for signature: Bytes[beacon.SIGNATURE_BYTES] in signatures:
        done += 1
        number: uint256 = beacon._first_round_from(self._due_at(round.deadline, done))
        randomness: bytes32 = beacon._randomness(number, signature)
        seat: uint256 = beacon._draw(randomness, roundId, done) % round.alive
        loser: address = self.seats[seat]
        round.alive -= 1
        if round.alive > 1:
            self.entries[loser] |= OUT
            self.seats[seat] = self.seats[round.alive]
        else:
            winner = self.seats[1 - seat]
        log Eliminated(roundId=roundId, player=loser, signature=signature)
    round.eliminatedAt = block.timestamp
    if round.alive == 1:
        round.stage = FINISHED
    self._save_round(roundId, round)

    if round.stage == FINISHED:
        prize: uint256 = round.entries * FEE - round.rewards
        log Finished(roundId=roundId, player=winner, prize=prize)
        purse._push(winner, prize)


@internal
def _cancel():
    round: Round = self._round(self.currentRound)
    assert round.stage == LIVE, "no live round"
    ends: uint256 = round.deadline
    if round.entries >= 2:
        ends = max(round.deadline, round.eliminatedAt) + beacon.STALL
    assert block.timestamp >= ends, "the round is still live"
    round.stage = CANCELLED
    self._save_round(self.currentRound, round)
    log Cancelled(roundId=self.currentRound, at=block.timestamp)


@internal
def _settle(player: address):
    earned: uint256 = self._earned(self._entry(player))
    if earned > 0:
        self.entries[player] = 0
        purse.kept[player] += earned


@internal
@view
def _earned(entry: Entry) -> uint256:
    if entry.roundId == 0:
        return 0
    round: Round = self._round(entry.roundId)
    if round.stage == CANCELLED:
        return FEE
    if round.stage == FINISHED:
        return self._reward(round.entries, entry.eliminations)
    return 0


@internal
@pure
def _reward(entries: uint256, eliminations: uint256) -> uint256:
    return entries * FEE // 10 * eliminations // (entries - 1)


@internal
@pure
def _due_at(close: uint256, elimination: uint256) -> uint256:
    return close + beacon.MARGIN + INTERVAL * elimination


@internal
@view
def _round(roundId: uint256) -> Round:
    word: uint256 = self.rounds[roundId]
    return Round(
        stage=word % 2**2,
        entries=(word >> 2) % 2**7,
        alive=(word >> 9) % 2**7,
        wait=(word >> 16) % 2**16,
        openedAt=(word >> 32) % 2**40,
        deadline=(word >> 72) % 2**40,
        triggeredAt=(word >> 112) % 2**40,
        eliminatedAt=(word >> 152) % 2**40,
        rewards=word >> 192,
    )


@internal
def _save_round(roundId: uint256, round: Round):
    self.rounds[roundId] = (
        round.stage
        | round.entries << 2
        | round.alive << 9
        | round.wait << 16
        | round.openedAt << 32
        | round.deadline << 72
        | round.triggeredAt << 112
        | round.eliminatedAt << 152
        | round.rewards << 192
    )


@internal
@view
def _entry(player: address) -> Entry:
    word: uint256 = self.entries[player]
    return Entry(
        isOut=word & OUT != 0,
        eliminations=(word >> 1) % 2**7,
        sponsor=convert((word >> 8) % 2**160, address),
        roundId=word >> 168,
    )


@internal
def _save_entry(player: address, entry: Entry):
    self.entries[player] = (
        convert(entry.isOut, uint256)
        | entry.eliminations << 1
        | convert(entry.sponsor, uint256) << 8
        | entry.roundId << 168
    )
