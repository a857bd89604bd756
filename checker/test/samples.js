// Proofs made from docs/fairness.md with Node's own hashes, so they share no code with the checker.
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { QUICKNET } from "../src/beacon.js";

export const ROOT = new URL("../../", import.meta.url);
export const { beacons } = JSON.parse(readFileSync(new URL("tests/data/quicknet.json", ROOT)));
export const CHIP = { id: "CHIP", ticker: "CHIP", decimals: 2, chain: null, address: null };

export const pack = (data) => deflateSync(data).toString("base64url");

const sha256 = (hex) => createHash("sha256").update(hex, "hex").digest("hex");
const bytes = (number, length) =>
  BigInt(number)
    .toString(16)
    .padStart(2 * length, "0");

/** A game of format 2 under a real beacon, with no moves yet, and its draw. */
export function deal(id, terms, names, seed = "07".repeat(32)) {
  const { round, time, signature } = beacons[beacons.length - 1];
  const proof = {
    format: 2,
    id,
    seed,
    commitment: sha256(seed),
    beacon: { ...QUICKNET },
    lead_seconds: 2,
    stall_seconds: 604800,
    terms: { asset: { ...CHIP }, stake: "1000", seats: names.length, lobby_seconds: 600, ...terms },
    seats: names.map((name, i) => ({ player: 5151519000 + i, name, salt: bytes(i, 8) })),
    announcement: { at: time - 2, witness: "group" },
    round,
    signature,
    moves: [],
    names: {},
    ending: { reason: "played", winners: [], payouts: {}, developer: "0", house: "0", burned: "0" },
  };
  const draw = (below, label) => {
    const mac = createHmac("sha256", Buffer.from(seed, "hex"));
    const digest = mac.update(`croupier/2|${signature}|${id}|${label}|0`).digest("hex");
    return Number(BigInt(`0x${digest}`) % BigInt(below));
  };
  return [proof, draw];
}

export function dice(names, seed) {
  const terms = { warning_seconds: 45, turn_seconds: 60, developer_percent: 5, house_percent: 15 };
  const [proof, draw] = deal("dice-k7m2qx", terms, names, seed);
  let rolling = names.map((_, seat) => seat);
  for (let round = 1; rolling.length > 1; round++) {
    const faces = rolling.map((seat) => 1 + draw(6, `round ${round} seat ${seat + 1}`));
    rolling.forEach((seat, i) => {
      const kind = seat === 1 ? "auto_roll" : "roll";
      proof.moves.push({ kind, player: proof.seats[seat].player, face: faces[i] });
    });
    rolling = rolling.filter((_, i) => faces[i] === Math.max(...faces));
  }
  const { player } = proof.seats[rolling[0]];
  const share = (percent) => String(names.length * 10 * percent);
  const paid = { payouts: { [player]: share(80) }, developer: share(5), house: share(15) };
  Object.assign(proof.ending, { winners: [player], ...paid });
  return proof;
}

export function target(count) {
  const range = { least: "100", most: "10000", grid: "100" };
  const rest = { stake: "0", seats: 0, seconds: 60, reopen_seconds: 30, burn_percent: 10 };
  const [proof, draw] = deal("target-p4w9zc", { ...range, ...rest }, ["Ann"]);
  const goal = 100 + 100 * draw(100, "target");
  const guesses = Array.from({ length: count }, (_, i) => ({
    player: 7000 + (i >> 1),
    amount: 101 + 2 * draw(4950, `guess ${i}`),
  }));
  const off = ({ amount }) => Math.abs(amount - goal);
  const { player } = guesses.reduce((best, guess) => (off(guess) < off(best) ? guess : best));
  const pot = guesses.reduce((total, { amount }) => total + amount, 0);
  const burned = Math.floor(pot / 10);
  proof.moves = guesses.map((x) => ({ kind: "guess", ...x, amount: String(x.amount) }));
  proof.moves.push({ kind: "target", amount: String(goal) });
  proof.names = Object.fromEntries(guesses.map((x) => [x.player, `Player ${x.player - 6999}`]));
  const paid = { payouts: { [player]: String(pot - burned) }, burned: String(burned) };
  Object.assign(proof.ending, { winners: [player], ...paid });
  return proof;
}

/** A tree of 16 leaves, of which the player owns those at `own`. */
export function reserves(own = [2, 11]) {
  const player = 5151519000;
  const leaves = Array.from({ length: 16 }, (_, index) => ({
    index,
    amount: String(125_000_000 * (index + 1)),
    salt: bytes(index, 16),
    path: [],
  }));
  let level = leaves.map(({ index, amount, salt }) => [
    sha256(`00${salt}${bytes(own.includes(index) ? player : 1, 8)}${bytes(amount, 32)}`),
    amount,
  ]);
  for (let height = 0; level.length > 1; height++) {
    for (const leaf of leaves) leaf.path.push(level[(leaf.index >> height) ^ 1]);
    level = Array.from({ length: level.length / 2 }, (_, i) => {
      const [[left, a], [right, b]] = level.slice(2 * i, 2 * i + 2);
      return [sha256(`01${left}${bytes(a, 32)}${right}${bytes(b, 32)}`), String(+a + +b)];
    });
  }
  const [[root, total]] = level;
  const asset = { id: "SOL", ticker: "SOL", decimals: 9, chain: "solana", address: null };
  const mine = own.map((index) => leaves[index]);
  return { format: "reserves/1", asset, taken_at: 1798917542, total, root, player, leaves: mine };
}
