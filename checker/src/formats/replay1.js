// Format 1 records every move with its time, so checking it means running the game's timer again.
import { dueAt, firstRound, needSignature } from "../beacon.js";
import { tableDraw } from "../draws.js";
import { Dice } from "../games/dice.js";
import { refund, stakes } from "../games/endings.js";
import { drawRuglette, loserCount } from "../games/ruglette.js";
import { MOST_AT_ONCE, Survivor } from "../games/survivor.js";
import { Target } from "../games/target.js";
import { rule } from "../refusal.js";

/** A method named after a kind of move makes that move. */
class Replay {
  roster = [];
  timer = null;
  closedAt = null;
  round = null;
  signature = null;
  playing = false;
  play = null;
  refunded = null;

  constructor({ deal, terms, seed }) {
    Object.assign(this, { deal, terms, seed, creator: deal.opened_by });
  }

  get ending() {
    return this.refunded ?? this.play?.ending;
  }

  make(move, first) {
    const { kind, at, player } = move;
    rule(!this.ending && first === (kind === "open"));
    if (first) rule(player === this.creator);
    else if (player !== null) rule(this.playerMoves.includes(kind));
    else if (!this.untimedMoves.includes(kind))
      rule(kind === this.timer.kind && at >= this.timer.at);
    this[kind]({ ...move, t: move.arrived || at });
  }

  setTimer(kind, at) {
    this.timer = { kind, at };
  }

  end(reason) {
    this.refunded = refund(reason, this.play?.held ?? stakes(this.roster, this.terms.stake));
  }

  takeRound(at) {
    this.closedAt = at;
    this.round = firstRound(this.deal.beacon, at + this.deal.beacon_lead_seconds);
  }

  awaitDraw() {
    this.setTimer("draw", dueAt(this.deal.beacon, this.round));
  }

  draw({ at, signature }) {
    needSignature(this.deal.beacon, this.round, signature);
    this.signature = signature;
    this.drawn = tableDraw(this.seed, "croupier/1", signature, this.deal.id, this.roster.join());
    this.playing = true;
    this.begin(at);
  }

  stall({ at }) {
    rule(this.timer.kind === "draw" && at >= this.closedAt + this.deal.stall_seconds);
    this.end("stalled");
  }
}

class LobbyReplay extends Replay {
  playerMoves = ["join", "leave", "cancel"];
  untimedMoves = ["stall"];

  inTime(t) {
    return this.closedAt === null && t < this.timer.at;
  }

  open(move) {
    this.setTimer("expire", move.at + this.terms.lobby_seconds);
    this.join(move);
  }

  join({ at, t, player }) {
    rule(this.inTime(t) && !this.roster.includes(player));
    if (this.roster.push(player) === this.terms.seats) this.close({ at });
  }

  leave({ t, player }) {
    rule(this.inTime(t) && this.roster.includes(player));
    if (this.roster.length === 1) return this.end("abandoned");
    this.roster = this.roster.filter((other) => other !== player);
    [this.creator] = this.roster;
  }

  cancel({ t, player, by_admin }) {
    rule(this.inTime(t) && (player === this.creator || by_admin));
    this.end("cancelled");
  }

  expire() {
    this.end("expired");
  }

  close({ at }) {
    this.takeRound(at);
    this.awaitDraw();
  }
}

class DiceReplay extends LobbyReplay {
  playerMoves = [...this.playerMoves, "roll"];
  rolls = 0;

  get record() {
    return { rounds: this.play?.rounds ?? [] };
  }

  begin(at) {
    this.play = new Dice(this.terms, this.roster);
    this.startTurn(at);
  }

  startTurn(at) {
    this.setTimer("warn", at + this.terms.warning_seconds);
    this.turnEnd = at + this.terms.turn_seconds;
  }

  roll({ at, player, turn }) {
    rule(this.playing && player === this.play.next && (turn === null || turn === this.rolls));
    this.cast(at, false);
  }

  auto_roll({ at }) {
    this.cast(at, true);
  }

  cast(at, automatic) {
    this.play.roll(this.drawn, automatic);
    this.rolls++;
    this.startTurn(at);
  }

  warn({ at }) {
    const { turn_seconds, warning_seconds } = this.terms;
    if (this.turnEnd <= at) this.turnEnd = at + (turn_seconds - warning_seconds);
    this.setTimer("auto_roll", this.turnEnd);
  }
}

class SurvivorReplay extends LobbyReplay {
  playerMoves = [...this.playerMoves, "trigger"];
  lastTrigger = -Infinity;

  get record() {
    return { eliminations: this.play?.eliminations ?? [] };
  }

  get nextDue() {
    return this.drawnAt + this.play.next * this.terms.elimination_seconds;
  }

  join(move) {
    super.join(move);
    this.lastJoin = move.at;
    if (this.closedAt === null && this.roster.length === 2) {
      this.setTimer("close", move.at + this.terms.wait_seconds);
    }
  }

  leave(move) {
    super.leave(move);
    if (this.roster.length === 1) this.setTimer("expire", this.lastJoin + this.terms.lobby_seconds);
  }

  begin(at) {
    this.play = new Survivor(this.terms, this.roster);
    this.drawnAt = at;
    this.progress(at);
  }

  progress(at) {
    this.lastProgress = at;
    this.setTimer("overdue", this.nextDue + this.terms.overdue_seconds);
  }

  trigger({ at, t, player }) {
    rule(this.playing && this.play.alive.includes(player));
    rule(t >= this.nextDue && t >= this.lastTrigger + this.terms.cooldown_seconds);
    this.lastTrigger = t;
    this.carryOut(at, player, (done) => done < MOST_AT_ONCE && this.nextDue <= t);
  }

  overdue({ at }) {
    this.carryOut(at, null, () => this.nextDue + this.terms.overdue_seconds <= at);
  }

  carryOut(at, by, isDue) {
    if (at >= this.lastProgress + this.deal.stall_seconds) return this.end("no_eliminations");
    for (let done = 0; !this.ending && isDue(done); done++) this.play.eliminate(this.drawn, by);
    this.progress(at);
  }
}

class RugletteReplay extends LobbyReplay {
  get record() {
    const { play } = this;
    if (!play) return { losers: [], remainder_from: null };
    return { losers: play.losers, remainder_from: play.ending.winners[play.remainderFrom] };
  }

  expire(move) {
    if (loserCount(this.terms, this.roster.length)) this.close(move);
    else this.end("too_few_entries");
  }

  begin() {
    this.play = drawRuglette(this.terms, this.roster, this.drawn);
  }
}

class TargetReplay extends Replay {
  playerMoves = ["guess", "cancel"];
  untimedMoves = ["stall", "call_off"];
  play = new Target(this.terms, this.creator, this.seed);

  get record() {
    return { target: this.play.ending ? this.play.target : null, leaders: this.play.leaders };
  }

  count(kind, towards, at) {
    const left = Math.max(Math.ceil(towards - at), 0);
    this.setTimer(kind, towards - left + 1);
    return left;
  }

  open({ at }) {
    if (!this.play.chosen) this.takeRound(at);
    this.start = at + this.terms.lobby_seconds;
    this.count_in({ at });
  }

  count_in({ at }) {
    if (this.count("count_in", this.start, at)) return;
    if (this.play.chosen) this.begin(at);
    else this.awaitDraw();
  }

  begin(at) {
    if (!this.play.chosen) this.play.drawTarget(this.drawn);
    this.playing = true;
    this.endsAt = at + this.terms.seconds;
    this.setTimer("remind", at + this.terms.seconds / 2);
  }

  remind() {
    this.setTimer("count_out", this.endsAt - this.terms.lobby_seconds);
  }

  count_out({ at }) {
    if (this.count("count_out", this.endsAt, at) <= 1) this.setTimer("deadline", this.endsAt);
  }

  reopen(at) {
    this.endsAt = at + this.terms.reopen_seconds;
    this.remind();
  }

  deadline({ at, after_outage }) {
    if (after_outage) this.reopen(at);
    else if (this.play.guesses.length) this.play.pay();
    else this.end("no_guesses");
  }

  guess({ at, t, player, amount, after_outage }) {
    rule(this.playing && amount !== null && t >= this.deal.opened_at);
    rule(t < this.endsAt || after_outage);
    this.play.guess(player, amount);
    if (t >= this.endsAt) this.reopen(at);
    if (this.play.exact) this.play.pay();
  }

  cancel({ player, by_admin }) {
    rule(!this.play.guesses.length && (player === this.creator || by_admin));
    this.end("cancelled");
  }

  call_off() {
    this.end("restored");
  }
}

export const REPLAYS = {
  dice: DiceReplay,
  survivor: SurvivorReplay,
  ruglette: RugletteReplay,
  target: TargetReplay,
};
