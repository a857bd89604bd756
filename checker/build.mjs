// Bundles the checker into one page. With --check, fails if the committed page is out of date.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { deflateSync } from "fflate";
import { bytecode } from "./src/bytecode.js";

const LIMIT = 150_000;
const HOLDER = '<script id="proof" type="text/plain"></script>';
const OUTPUT = new URL("../croupier/checker.html", import.meta.url);

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

// Node's own zlib gives other bytes in other versions.
const pack = (bytes) => Buffer.from(deflateSync(bytes, { level: 9, mem: 12 })).toString("base64");

// One stream, since the contracts share much code.
function packedBytecode() {
  const { survivor, ruglette } = bytecode;
  const packed = pack(Buffer.concat([survivor, ruglette]));
  return `
    import { inflateSync } from "fflate";
    import { fromBase64 } from "./base64.js";
    const both = inflateSync(fromBase64("${packed}"));
    export const bytecode = {
      survivor: both.subarray(0, ${survivor.length}),
      ruglette: both.subarray(${survivor.length}),
    };`;
}

async function bundle(entry) {
  const embed = (builder) =>
    builder.onLoad({ filter: /src[\\/]bytecode\.js$/ }, () => ({ contents: packedBytecode() }));
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    format: "iife",
    target: ["chrome90", "firefox90", "safari15"],
    legalComments: "none",
    plugins: [{ name: "bytecode", setup: embed }],
  });
  return outputFiles[0].text.trim();
}

/** Each library's copyright, then the terms, which are given once since all have the same. */
function licences() {
  const terms = new Set();
  const notices = Object.entries(JSON.parse(read("package.json")).dependencies).map(
    ([name, version]) => {
      const text = read(`node_modules/${name}/LICENSE${name === "valibot" ? ".md" : ""}`);
      const permission = text.slice(text.indexOf("Permission is"));
      terms.add(permission.replace(/[“”]/g, '"').replace(/\s+/g, " ").trim());
      return `${name} ${version}: ${/^Copyright.*/m.exec(text)[0]}`;
    },
  );
  return ["This page includes, under the MIT License:", ...notices, ...terms].join("\n");
}

const allowed = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const [loader, script, style] = await Promise.all(
  ["src/loader.js", "src/main.js", "src/style.css"].map(bundle),
);
const policy = [
  "default-src 'none'",
  `script-src ${allowed(loader)} ${allowed(script)}`,
  `style-src ${allowed(style)}`,
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
const parts = { loader, code: pack(Buffer.from(script)), style, policy, licences: licences() };
const page = read("src/page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);

const size = Buffer.byteLength(page);
if (size >= LIMIT) throw new Error(`The page has ${size} bytes, and must have under ${LIMIT}.`);
if (page.split(HOLDER).length !== 2) throw new Error("The page must have one holder for a proof.");
if (/<!--|<\/script/i.test(loader)) throw new Error("The loader would end its own element.");

if (!process.argv.includes("--check")) writeFileSync(OUTPUT, page);
else if (readFileSync(OUTPUT, "utf8") !== page) throw new Error("Run `npm run build`.");
console.log(`croupier/checker.html: ${size} bytes`);
