import { keccak_256 } from "@noble/hashes/sha3";
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils";
import { keyPoint } from "../beacon.js";
import { bytecode } from "../bytecode.js";
import { need } from "../refusal.js";
import { bigEndian } from "../values.js";

const FACTORY = "4e59b44847b379578588920ca78fbf26c0b4956c";

function eip55(digits) {
  const mask = bytesToHex(keccak_256(digits));
  return `0x${digits.replace(/[a-f]/g, (x, i) => (mask[i] >= "8" ? x.toUpperCase() : x))}`;
}

/** The only address at which the published code can be, with this beacon and stall window. */
export function contractAddress({ kind, beacon, stall_seconds }) {
  const key = keyPoint(beacon.public_key);
  need(key, "contract");
  const { x, y } = key.toAffine();
  const code = concatBytes(
    bytecode[kind],
    ...[x.c0, x.c1, y.c0, y.c1].map((coordinate) => bigEndian(coordinate, 64)),
    ...[beacon.genesis_time, beacon.period, stall_seconds].map((number) => bigEndian(number)),
  );
  const digest = keccak_256(
    concatBytes(hexToBytes(`ff${FACTORY}`), bigEndian(0), keccak_256(code)),
  );
  return eip55(bytesToHex(digest.subarray(12)));
}
