import * as v from "valibot";
import { firstRound, isQuicknet, needSignature } from "../beacon.js";
import { chainDraw, hashNumbers } from "../draws.js";
import { refund, stakes } from "../games/endings.js";
import { drawRuglette, loserCount } from "../games/ruglette.js";
import { MOST_AT_ONCE, Survivor } from "../games/survivor.js";
import { need, rule, step } from "../refusal.js";
import * as s from "../shapes.js";
import { pause, sum } from "../values.js";
import { contractAddress } from "./contract.js";

const CLOCK_MARGIN = 60;
const OVERDUE = 60;
const LOBBY = 1800;
const INTERVAL = 10;
const COOLDOWN = 11;
const LONGEST_WORK_MS = 40;

const address = s.matching(/^0x[0-9a-fA-F]{40}$/);

const SHAPE = s.object({
  format: v.literal("onchain/1"),
  deployment: s.object({
    kind: v.picklist(["survivor", "ruglette"]),
    chain_id: s.whole(),
    beacon: s.beacon,
    stall_seconds: s.whole(),
    address,
  }),
  round_id: s.word,
  events: v.array(
    s.object({
      name: v.string(),
      block: s.whole(),
      txid: v.string(),
      at: v.optional(s.time, 0),
      player: v.optional(v.nullable(address), null),
      signature: v.optional(v.string(), ""),
      numbers: v.optional(s.keyed(v.string(), s.word), {}),
    }),
  ),
  ticker: v.optional(s.name, "ETH"),
  names: v.optional(s.keyed(address, s.name), {}),
  late_join: v.optional(v.boolean(), false),
});

/** A method named after an event judges it and applies it. */
class Round {
  players = [];
  signed = [];
  play = null;
  refunded = null;

  constructor({ deployment, round_id }) {
    this.deployment = deployment;
    this.id = round_id;
  }

  get ending() {
    return this.refunded ?? this.play?.ending;
  }

  apply(event, first) {
    rule(first ? event.name === "Opened" : this.events.includes(event.name));
    this[event.name](event);
  }

  drawFrom(time, signature) {
    const { beacon, address } = this.deployment;
    const round = firstRound(beacon, time);
    needSignature(beacon, round, signature);
    this.signed.push([round, signature]);
    return chainDraw(signature, address, this.id);
  }

  Joined({ player, at }) {
    rule(!this.ending && at < this.deadline && this.players.length < this.terms.seats);
    rule(player !== null && !this.players.includes(player));
    this.players.push(player);
  }

  Cancelled({ at }) {
    const { playable } = this;
    const earliest = playable ? this.idleSince + this.deployment.stall_seconds : this.deadline;
    rule(!this.ending && at >= earliest);
    const reason = playable ? "chain_stalled" : "chain_too_few";
    this.refunded = refund(reason, stakes(this.players, this.terms.stake));
  }
}

class SurvivorRound extends Round {
  events = ["Joined", "Triggered", "Eliminated", "Finished", "Cancelled"];
  terms = { stake: 5n * 10n ** 14n, seats: 100 };
  play = new Survivor(this.terms, []);
  lastTrigger = -Infinity;
  lastPlayerTrigger = -Infinity;
  allowed = 0;

  get playable() {
    return this.players.length >= 2;
  }

  get idleSince() {
    return Math.max(this.deadline, this.lastTrigger);
  }

  get nextDue() {
    return this.deadline + CLOCK_MARGIN + INTERVAL * this.play.next;
  }

  Opened({ at, numbers }) {
    this.wait = Number(numbers.get("wait"));
    rule(this.wait >= 60 && this.wait <= 600);
    this.deadline = at + LOBBY;
  }

  Joined(event) {
    rule(!this.play.eliminations.length);
    super.Joined(event);
    if (this.players.length === 1) this.deadline = event.at + LOBBY;
    if (this.players.length === 2) this.deadline = event.at + this.wait;
    this.play = new Survivor(this.terms, this.players);
  }

  Triggered({ player, at }) {
    rule(!this.ending);
    if (player !== null) {
      rule(this.playable && this.play.alive.includes(player));
      rule(at >= this.nextDue && at >= this.lastPlayerTrigger + COOLDOWN);
      this.lastPlayerTrigger = at;
    }
    const dueBy = player === null ? at - OVERDUE : at;
    this.allowed = Math.min(Math.floor((dueBy - this.nextDue) / INTERVAL) + 1, MOST_AT_ONCE);
    this.triggerer = player;
    this.lastTrigger = at;
  }

  Eliminated({ player, signature }) {
    rule(!this.ending && this.playable && this.allowed-- > 0);
    rule(this.play.eliminate(this.drawFrom(this.nextDue, signature), this.triggerer) === player);
  }

  Finished({ player, numbers }) {
    const { ending, prize } = this.play;
    rule(ending && player === ending.winners[0] && numbers.get("prize") === prize);
  }
}

class RugletteRound extends Round {
  events = ["Joined", "Drawn", "Pushed", "Cancelled"];
  pushed = new Set();

  get playable() {
    return loserCount(this.terms, this.players.length) >= 1;
  }

  get idleSince() {
    return this.deadline + CLOCK_MARGIN;
  }

  Opened({ numbers }) {
    const [seats, losers, deadline] = ["seats", "losers", "deadline"].map((key) =>
      Number(numbers.get(key)),
    );
    const stake = numbers.get("fee");
    rule(losers >= 1 && losers < seats && seats <= 100);
    rule(stake > 0n && stake < 1n << 128n && deadline < 2 ** 37);
    this.terms = { stake, seats, losers };
    this.deadline = deadline;
  }

  Joined(event) {
    super.Joined(event);
    if (this.players.length > 1) return;
    const { stake, seats, losers } = this.terms;
    rule(this.id === hashNumbers(event.player, stake, seats, losers, this.deadline));
  }

  Drawn({ at, signature, numbers }) {
    const due = this.deadline + CLOCK_MARGIN;
    rule(!this.ending && this.playable && at >= due);
    this.play = drawRuglette(this.terms, this.players, this.drawFrom(due, signature));
    const lost = sum(this.play.losers.map((loser) => 1n << BigInt(this.players.indexOf(loser))));
    rule(numbers.get("lost") === lost);
    rule(numbers.get("remainderFrom") === BigInt(this.play.remainderFrom));
  }

  Pushed({ player, numbers }) {
    const payout = this.ending?.payouts.get(player);
    rule(payout !== undefined && !this.pushed.has(player) && numbers.get("amount") === payout);
    this.pushed.add(player);
  }
}

export async function checkOnChain(json, onProgress) {
  const proof = s.read(SHAPE, json);
  const { deployment, events } = proof;
  need(deployment.address === contractAddress(deployment), "contract");

  const round = new (deployment.kind === "survivor" ? SurvivorRound : RugletteRound)(proof);
  const signatures = events.filter(({ name }) => name === "Eliminated" || name === "Drawn").length;
  let paused = Date.now();
  for (const [index, event] of events.entries()) {
    await step("event", index, () => round.apply(event, index === 0));
    // A full Survivor has 99 pairings, which would freeze a phone for seconds.
    if (Date.now() - paused > LONGEST_WORK_MS) {
      onProgress?.(round.signed.length, signatures);
      await pause();
      paused = Date.now();
    }
  }
  const { players, play, ending, signed } = round;
  need(ending, "unfinished");

  return {
    ...proof,
    kind: deployment.kind,
    beacon: deployment.beacon,
    terms: { ...round.terms, asset: { ticker: proof.ticker, decimals: 18 } },
    players,
    play,
    ending,
    signed,
    warnings: { test_beacon: !isQuicknet(deployment.beacon), late_join: proof.late_join },
  };
}
