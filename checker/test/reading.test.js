import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import test from "node:test";
import { deflateSync } from "node:zlib";
import { LIMIT, fromFile, fromText, parse, unpack } from "../src/reading.js";
import { ROOT, dice, pack } from "./samples.js";

const json = JSON.stringify(dice(["Аня", "Bob"]));
const link = `https://example.org/checker.html#${pack(json)}`;

test("a link is read despite white space and line breaks", () => {
  assert.equal(fromText(` ${link.replace(/.{70}/g, "$&\r\n")}\n`), json);
  assert.equal(fromText(pack(json).replace(/.{70}/g, "$&%0A")), json);
});

test("a link that is cut off anywhere says so", () => {
  for (let end = 8; end < link.length; end++) {
    assert.throws(() => fromText(link.slice(0, end)), { reason: "cut_off" });
  }
});

test("streams of any length and level are unpacked", () => {
  for (let length = 4070; length < 17000; length += length % 4096 > 4060 ? 1 : 1015) {
    const text = randomBytes(length).toString("hex").slice(0, length);
    for (const level of [0, 9]) {
      assert.equal(unpack(deflateSync(text, { level }).toString("base64url")), text);
    }
  }
  const long = randomBytes(LIMIT / 2).toString("hex");
  assert.ok(unpack(pack(long)) === long);
});

test("what is over a limit is refused", async () => {
  const tooLarge = { reason: "too_large" };
  assert.throws(() => unpack(pack(Buffer.alloc(LIMIT + 1))), tooLarge);
  assert.throws(() => unpack(pack(Buffer.alloc(20 * LIMIT))), tooLarge);
  assert.throws(() => fromText(`{"a":"${"я".repeat(LIMIT / 2)}"}`), tooLarge);
  assert.equal(parse(`[${"0,".repeat(499_999)}0]`).length, 500_000);
  assert.throws(() => parse(`[${"0,".repeat(500_000)}0]`), tooLarge);
  await assert.rejects(fromFile(new Blob(["{", " ".repeat(LIMIT)])), tooLarge);
});

test("a file may have a byte order mark, or be the page with a proof inside", async () => {
  const little = () => Buffer.from(`\uFEFF${json}`, "utf16le");
  const page = readFileSync(new URL("croupier/checker.html", ROOT), "utf8");
  const holder = '<script id="proof" type="text/plain">';
  const filled = page.replace(holder, holder + pack(json));
  for (const content of [`\uFEFF${json}`, little(), little().swap16(), filled]) {
    assert.equal(await fromFile(new Blob([content])), json);
  }
  await assert.rejects(fromFile(new Blob([page])), { reason: "empty_page" });
  await assert.rejects(fromFile(new Blob([Uint8Array.of(123, 255)])), { reason: "not_a_proof" });
});
