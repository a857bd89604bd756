// Used by the tests. The build puts a compressed copy of the same bytes in this module's place.
import { readFileSync } from "node:fs";

function read(kind) {
  const path = new URL(`../../croupier/chains/contracts/${kind}.json`, import.meta.url);
  return Buffer.from(JSON.parse(readFileSync(path)).bytecode.replace(/^0x/, ""), "hex");
}

export const bytecode = { survivor: read("survivor"), ruglette: read("ruglette") };
