import { LANGUAGES } from "../texts/index.js";

const codeOf = (locale) => locale.toLowerCase().split("-")[0];
let texts, plurals, dates;
export let language, locale;

/** Takes a language's code, or by default the viewer's first language that has texts. */
export function setLanguage(code) {
  const preferred = [...(navigator.languages ?? []), navigator.language ?? ""];
  language = code ?? preferred.map(codeOf).find((x) => LANGUAGES.has(x)) ?? "en";
  // The viewer's region decides how dates are written, unless Intl would refuse its tag.
  const regional = preferred.find(
    (x) => codeOf(x) === language && /^\w\w-([a-z]{2}|\d{3})$/i.test(x),
  );
  locale = regional ?? language;
  texts = LANGUAGES.get(language);
  plurals = new Intl.PluralRules(locale);
  dates = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "long" });
}

/** A text as a list of strings and facts. A fact may be an element, and is never parsed. */
export function t(key, facts = {}) {
  const [group, name] = key.split(".");
  let text = texts[group][name];
  if (typeof text !== "string") text = text[plurals.select(facts.count)] ?? text.other;
  return text.split(/\{(\w+)\}/).map((part, i) => (i % 2 ? facts[part] : part));
}

export const localTime = (time) => dates.format(Math.floor(time) * 1000);

export const utcTime = (time) =>
  new Date(Math.floor(time) * 1000).toISOString().replace("T", " ").replace(".000Z", " UTC");

export function duration(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => seconds && seconds % size === 0) ?? ["second", 1];
  const style = { style: "unit", unit, unitDisplay: "long", maximumFractionDigits: 6 };
  return new Intl.NumberFormat(locale, style).format(seconds / size);
}
