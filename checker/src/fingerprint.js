import { pbkdf2 } from "@noble/hashes/pbkdf2";
import { sha256 } from "@noble/hashes/sha2";
import { isObject } from "./shapes.js";
import { memoised, toNumber } from "./values.js";

const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/** RFC 8785, which takes its numbers, its strings and its order of keys from JavaScript. */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

const stretch = memoised((json) => {
  const bits = toNumber(pbkdf2(sha256, json, "croupier fingerprint", { c: 4096, dkLen: 16 })) >> 3n;
  const digits = [...bits.toString(32).padStart(25, "0")];
  const letters = digits.map((digit) => ALPHABET[parseInt(digit, 32)]).join("");
  return letters.match(/.{5}/g).join("-");
}, 200);

export const fingerprint = (value) => stretch(canonical(value));
