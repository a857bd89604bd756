// A draw is a function of (how many candidates, its label at a table, its number on chain).
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils";
import { isQuicknet } from "./beacon.js";
import { need } from "./refusal.js";
import { TWO_256, bigEndian, hash, toNumber } from "./values.js";

/** What both table formats ask of the seed and the lead. */
export function checkDeal(seed, commitment, beacon, lead) {
  need(bytesToHex(hash(hexToBytes(seed))) === commitment, "commitment");
  need(lead >= 2 || !isQuicknet(beacon), "lead");
}

export function tableDraw(seed, ...context) {
  // Keyed once, since format 1 does not limit a seed's length.
  const keyed = hmac.create(sha256, hexToBytes(seed));
  return (candidates, label) => {
    const n = BigInt(candidates);
    // With more candidates than digests, every attempt would be discarded.
    need(n <= TWO_256, "shape", { field: "terms" });
    for (let attempt = 0; ; attempt++) {
      const message = [...context, label, attempt].join("|");
      const number = toNumber(keyed.clone().update(message).digest());
      if (number < TWO_256 - (TWO_256 % n)) return number % n;
    }
  };
}

export const hashNumbers = (...numbers) => toNumber(hash(...numbers.map((x) => bigEndian(x))));

export function chainDraw(signature, address, roundId) {
  const randomness = toNumber(hash(hexToBytes(signature)));
  return (candidates, _label, number) =>
    hashNumbers(randomness, address, roundId, number) % BigInt(candidates);
}
