// From whatever the user has (a link, a page, a JSON file) to a proof's JSON.
import { Unzlib } from "fflate";
import { fromBase64 } from "./base64.js";
import { Refusal, need } from "./refusal.js";

export const LIMIT = 10 * 2 ** 20;
// Base64 adds a third, and a page adds itself.
export const PACKED_LIMIT = 14 * 2 ** 20;
const MOST_VALUES = 500_000;
// Deflate expands at most about 1,000 times, so a bomb is caught 4 MB past the limit at worst.
const CHUNK = 4096;
// No block of a real stream is this long, and the library would buffer such input without end.
const LONGEST_SILENCE = 2 ** 18;
const HOLDER = /<script\sid="proof"\stype="text\/plain">([^<]*)/;

export function decode(bytes) {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal("not_a_proof");
  }
}

export function parse(text) {
  // Parsing makes an object of each value, so their number bounds the memory.
  const marks = /[,[{]/g;
  for (let count = 1; marks.test(text); count++) need(count <= MOST_VALUES, "too_large");
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw new Refusal("not_a_proof");
  }
}

/** Holds text that did not come as bytes to the limit, as if it were UTF-8. */
export function limited(text) {
  need(text.length <= LIMIT && new TextEncoder().encode(text).length <= LIMIT, "too_large");
  return text;
}

function adler32(bytes) {
  let low = 1;
  let high = 0;
  for (let i = 0; i < bytes.length; i++) {
    low = (low + bytes[i]) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

function inflate(packed) {
  const parts = [];
  let size = 0;
  let silence = 0;
  const stream = new Unzlib((part) => {
    size += part.length;
    need(size <= LIMIT, "too_large");
    if (part.length) silence = 0;
    parts.push(part);
  });
  for (let start = 0; start < packed.length; start += CHUNK) {
    need((silence += CHUNK) <= LONGEST_SILENCE, "cut_off");
    // The last piece must hold the whole checksum, which the library drops unread.
    const last = packed.length - start < 2 * CHUNK;
    stream.push(packed.subarray(start, last ? packed.length : start + CHUNK), last);
    if (last) break;
  }
  const bytes = new Uint8Array(size);
  parts.reduce((start, part) => (bytes.set(part, start), start + part.length), 0);
  need(adler32(bytes) === new DataView(packed.buffer).getUint32(packed.length - 4), "cut_off");
  return bytes;
}

/** The JSON in a link's fragment or a page's holder. */
export function unpack(text) {
  need(text.length <= PACKED_LIMIT, "too_large");
  // A browser turns the white space of a pasted link into escapes.
  const letters = text.replace(/\s|%(?:20|0A|0D|09)/gi, "");
  try {
    return decode(inflate(fromBase64(letters.replace(/-/g, "+").replace(/_/g, "/"))));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("cut_off");
  }
}

const isJson = (text) => /^\s*\{/.test(text);

/** The JSON in pasted text: JSON itself, a page, a link or a bare fragment. */
export function fromText(text) {
  if (isJson(text)) return limited(text.trim());
  need(text.length <= PACKED_LIMIT, "too_large");
  if (/^\s*</.test(text)) {
    const packed = HOLDER.exec(text)?.[1].trim();
    need(packed, "empty_page");
    return unpack(packed);
  }
  if (text.includes("#")) return unpack(text.slice(text.indexOf("#") + 1));
  need(!/^\s*(https?|file):/i.test(text), "cut_off");
  // The usual headers of zlib, in base64.
  need(/^\s*e[AFJN]/.test(text), "not_a_proof");
  return unpack(text);
}

export async function fromFile(file) {
  need(file.size <= PACKED_LIMIT, "too_large");
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (!isJson(text)) return fromText(text);
  need(file.size <= LIMIT, "too_large");
  return text;
}
