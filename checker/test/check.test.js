import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import test from "node:test";
import { check, verifiesBeacon } from "../src/check.js";
import { fingerprint } from "../src/fingerprint.js";
import { ROOT, beacons, dice, reserves, target } from "./samples.js";

const verdict = (proof) => check(JSON.stringify(proof));

async function refuses(make, cases) {
  for (const [cause, edit] of cases) {
    const proof = make();
    edit(proof);
    assert.equal((await verdict(proof)).error?.split(",")[0], cause, String(edit));
  }
}

test("the fingerprint is the documented one", () => {
  assert.equal(fingerprint({ a: 1 }), "YYQHJ-S206B-MCTGX-J2C5M-GAY3Z");
});

test("quicknet's signatures verify for their own round and spelling only", () => {
  for (const { round, signature } of beacons) assert.ok(verifiesBeacon(round, signature));
  const [{ round, signature }] = beacons;
  assert.ok(!verifiesBeacon(round + 1, signature));
  for (const other of [signature.toUpperCase(), `c0${"00".repeat(47)}`, "", null]) {
    assert.ok(!verifiesBeacon(round, other));
  }
});

test("the recorded proofs of every release check out", async () => {
  const sets = new URL("tests/upgrades/sets/", ROOT);
  const names = readdirSync(sets, { recursive: true }).filter((x) => /proofs.*\.json$/.test(x));
  assert.ok(names.length);
  for (const name of names) {
    const { ok, warnings } = await check(readFileSync(new URL(name, sets), "utf8"));
    assert.ok(ok && warnings.includes("test_beacon"), name);
  }
});

test("erasing a name keeps the fingerprint, and changing it does not", async () => {
  const proof = dice(["Ann", "Bob"]);
  const honest = await verdict(proof);
  assert.deepEqual(honest.warnings, []);
  const { player, salt } = proof.seats[0];
  proof.seats[0].name = "Anne";
  assert.notEqual((await verdict(proof)).fingerprint, honest.fingerprint);
  const name_hash = createHash("sha256").update(salt, "hex").update("Ann").digest("hex");
  proof.seats[0] = { player, name_hash };
  assert.deepEqual(await verdict(proof), honest);
});

test("a tampered game is refused with its cause", () =>
  refuses(
    () => dice(["Ann", "Bob", "Cy"]),
    [
      ["commitment", (x) => (x.seed = "00".repeat(32))],
      ["lead", (x) => (x.lead_seconds = 1)],
      ["round", (x) => (x.announcement.at += 1)],
      ["signature", (x) => (x.signature = beacons[0].signature)],
      ["seats", (x) => x.seats.pop()],
      ["move", (x) => (x.moves[0].face = (x.moves[0].face % 6) + 1)],
      ["unfinished", (x) => x.moves.pop()],
      ["reason", (x) => x.moves.pop() && (x.ending.reason = "stalled")],
      ["ending", (x) => (x.ending.house = "1")],
      ["names", (x) => (x.names = { 1: "Eve" })],
      ["shape", (x) => (x.seats[0].name = "\ud800")],
      ["format", (x) => (x.format = "constructor")],
    ],
  ));

test("keys that every object inherits are unknown fields", async () => {
  const text = JSON.stringify(dice(["Ann", "Bob"]));
  for (const key of ["__proto__", "constructor", "toString"]) {
    for (const start of ["{", '"terms":{', '"payouts":{', '"seats":[{']) {
      assert.match((await check(text.replace(start, `${start}"${key}":"1",`))).error, /^shape/);
    }
  }
});

test("a Target of 5,000 guesses checks out, and cannot have ended early", async () => {
  const proof = target(5000);
  assert.equal((await verdict(proof)).not_before, proof.announcement.at + 60);
});

test("a Target is refused with a private witness, or more places than a draw has", () =>
  refuses(
    () => target(2),
    [
      ["shape", (x) => (x.announcement.witness = "private")],
      ["shape", (x) => Object.assign(x.terms, { most: "9".repeat(78), grid: "1" })],
    ],
  ));

test("a balance must lead to the root and the total", async () => {
  assert.ok((await verdict(reserves())).ok);
  await refuses(reserves, [
    ["tree", (x) => x.player++],
    ["tree", (x) => (x.total = "1")],
    ["tree", (x) => x.leaves.push(x.leaves[0])],
    ["tree", (x) => x.leaves.push({ ...x.leaves[0], index: x.leaves[0].index + 16 })],
    ["shape", (x) => (x.leaves[0].path[0][1] = "-1")],
    ["shape", (x) => x.leaves[0].path[0].push("1")],
  ]);
});
