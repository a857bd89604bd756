import { QUICKNET, verifies } from "./beacon.js";
import { checkFormat1 } from "./formats/format1.js";
import { checkFormat2 } from "./formats/format2.js";
import { checkOnChain } from "./formats/onchain.js";
import { checkReserves } from "./formats/reserves.js";
import { limited, parse } from "./reading.js";
import { Refusal, need } from "./refusal.js";
import { isObject } from "./shapes.js";

const FORMATS = new Map([
  [2, checkFormat2],
  [1, checkFormat1],
  ["onchain/1", checkOnChain],
  ["reserves/1", checkReserves],
]);

/** All that the page shows of a proof's JSON. Throws a Refusal if it does not check out. */
export async function examine(text, onProgress) {
  const json = parse(text);
  need(isObject(json) && "format" in json, "not_a_proof");
  need(FORMATS.has(json.format), "format");
  const report = await FORMATS.get(json.format)(json, onProgress);
  const warnings = Object.keys(report.warnings).filter((key) => report.warnings[key]);
  return { ...report, json, warnings };
}

/** The verdict alone, for comparison with another checker's. */
export async function check(text) {
  try {
    const { fingerprint = null, notBefore = null, warnings } = await examine(limited(text));
    return { ok: true, fingerprint, not_before: notBefore, warnings: warnings.sort() };
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, error: error.message };
    throw error;
  }
}

export const verifiesBeacon = (round, signature) => verifies(QUICKNET, round, signature);
