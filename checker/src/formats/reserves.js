import { bytesToHex, hexToBytes } from "@noble/hashes/utils";
import * as v from "valibot";
import { fingerprint } from "../fingerprint.js";
import { need } from "../refusal.js";
import * as s from "../shapes.js";
import { TWO_256, bigEndian, hash, sum } from "../values.js";

const list = (item, most) => s.such(v.array(item), ({ length }) => length >= 1 && length <= most);

const SHAPE = s.object({
  format: v.literal("reserves/1"),
  asset: s.asset,
  taken_at: s.time,
  total: s.word,
  root: s.hex(32),
  player: s.player,
  leaves: list(
    s.object({
      index: s.whole(),
      amount: s.word,
      salt: s.hex(16),
      path: list(v.strictTuple([s.hex(32), s.word]), 40),
    }),
    8,
  ),
});

/** The top node that a leaf's path leads to. */
function climb(player, { index, amount, salt, path }) {
  const leaf = hash(Uint8Array.of(0), hexToBytes(salt), bigEndian(player, 8), bigEndian(amount));
  return path.reduce(
    (node, [digest, total], level) => {
      const sibling = { digest: hexToBytes(digest), total };
      // An index has up to 40 bits, which is too many for JavaScript's shifts.
      const pair = Math.floor(index / 2 ** level) % 2 ? [sibling, node] : [node, sibling];
      need(node.total + total < TWO_256, "tree");
      const parts = pair.flatMap((child) => [child.digest, bigEndian(child.total)]);
      return { digest: hash(Uint8Array.of(1), ...parts), total: node.total + total };
    },
    { digest: leaf, total: amount },
  );
}

export function checkReserves(json) {
  const proof = s.read(SHAPE, json);
  const { leaves } = proof;
  const depth = leaves[0].path.length;
  need(new Set(leaves.map(({ index }) => index)).size === leaves.length, "tree");
  for (const leaf of leaves) {
    need(leaf.path.length === depth && leaf.index < 2 ** depth, "tree");
    const top = climb(proof.player, leaf);
    need(bytesToHex(top.digest) === proof.root && top.total === proof.total, "tree");
  }
  const { format, asset, taken_at, total, root } = json;
  return {
    ...proof,
    kind: "reserves",
    balance: sum(leaves.map(({ amount }) => amount)),
    fingerprint: fingerprint({ format, asset, taken_at, total, root }),
    warnings: {},
  };
}
