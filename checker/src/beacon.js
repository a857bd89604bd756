import { bls12_381 as bls } from "@noble/curves/bls12-381";
import { need } from "./refusal.js";
import { bigEndian, hash, memoised, same } from "./values.js";

export const QUICKNET = {
  public_key:
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a",
  genesis_time: 1692803367,
  period: 3,
};
const DOMAIN = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";

export const isQuicknet = (beacon) => same(beacon, QUICKNET);

export const dueAt = (beacon, round) => beacon.genesis_time + (round - 1) * beacon.period;

export function firstRound(beacon, time) {
  const round = Math.ceil((time - beacon.genesis_time) / beacon.period) + 1;
  need(round >= 1, "round");
  return round;
}

// Draws hash a signature's spelling, so a second spelling of one point would be a second draw.
function canonicalPoint(group, hex) {
  try {
    const point = group.Point.fromHex(hex);
    point.assertValidity();
    return !point.is0() && point.toHex(true) === hex ? point : null;
  } catch {
    return null;
  }
}

/** The key as a point of G2, or null. The library keeps its pairing tables with the point. */
export const keyPoint = memoised((hex) => canonicalPoint(bls.G2, hex), 16);

const signs = memoised((publicKey, round, signature) => {
  const key = keyPoint(publicKey);
  const point = canonicalPoint(bls.G1, signature);
  if (!key || !point) return false;
  const message = bls.shortSignatures.hash(hash(bigEndian(round, 8)), DOMAIN);
  return bls.shortSignatures.verify(point, message, key);
});

export const verifies = (beacon, round, signature) =>
  Number.isSafeInteger(round) &&
  round >= 1 &&
  typeof signature === "string" &&
  signature.length === 96 &&
  signs(beacon.public_key, round, signature);

export const needSignature = (beacon, round, signature) =>
  need(verifies(beacon, round, signature), "signature", { round });
