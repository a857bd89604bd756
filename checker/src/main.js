import { check, examine, verifiesBeacon } from "./check.js";
import { unpack } from "./reading.js";
import { Refusal } from "./refusal.js";
import { LANGUAGES } from "./texts/index.js";
import { compare } from "./view/compare.js";
import { h, on } from "./view/dom.js";
import { form } from "./view/form.js";
import { language, setLanguage, t } from "./view/language.js";
import { notes } from "./view/notes.js";
import { hint } from "./view/parts.js";
import { die } from "./view/pictures.js";
import { story } from "./view/story.js";
import { accepted, checking, refused } from "./view/verdict.js";

globalThis.croupier = { check, verifiesBeacon };

// Long enough for a browser to paint "Checking…" before the work starts.
const PAINT_MS = 30;

const header = document.querySelector("header");
const main = document.querySelector("main");
let view = welcome;
let latest = 0;

function welcome() {
  return [
    h("section.welcome", die(5, true), h("h1", t("page.welcome")), h("p", t("page.intro"))),
    form(openOwn),
    hint("trusted.page"),
  ];
}

function show(next) {
  main.replaceChildren(...next());
  view = next;
}

function showHeader() {
  document.documentElement.lang = language;
  document.title = t("page.title").join("");
  const options = [...LANGUAGES].map(([code, texts]) =>
    h("option", { value: code, lang: code }, code === language && { selected: "" }, texts.language),
  );
  const choice = h(
    "select",
    { id: "language", "aria-label": t("page.language").join("") },
    options,
  );
  on(choice, "change", () => {
    setLanguage(choice.value);
    showHeader();
    show(view);
    header.querySelector("select").focus();
  });
  header.replaceChildren(h("b", die(5, true), document.title), choice);
}

async function open(read) {
  // Another proof may be opened while this one is being checked, and then has the page.
  const own = ++latest;
  const showOwn = (next) => own === latest && show(next);
  show(() => [checking()]);
  scrollTo(0, 0);
  await new Promise((resume) => setTimeout(resume, PAINT_MS));
  try {
    const report = await examine(await read(), (done, all) => {
      if (own !== latest) throw new Refusal("failed");
      if (done) show(() => [checking({ done, all })]);
    });
    showOwn(() =>
      [accepted, compare, story, notes].map((part) => part(report)).concat(form(openOwn, true)),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const refusal = error instanceof Refusal ? error : new Refusal("failed");
    showOwn(() => [refused(refusal), form(openOwn)]);
  }
  if (own === latest) document.getElementById("verdict").focus({ preventScroll: true });
}

/** Opens a pasted or chosen proof. The address must then not go on naming another. */
function openOwn(read) {
  try {
    if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
  } catch {
    // Some file viewers allow no change of address.
  }
  open(read);
}

function openGiven() {
  const packed = location.hash.slice(1) || document.getElementById("proof").textContent.trim();
  if (packed) return open(() => unpack(packed));
  latest++;
  show(welcome);
}

setLanguage();
showHeader();
addEventListener("hashchange", openGiven);
openGiven();
