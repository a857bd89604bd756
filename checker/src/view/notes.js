// The folded notes: what was checked, and what no check can replace.
import { dueAt, isQuicknet } from "../beacon.js";
import { h } from "./dom.js";
import { t, utcTime } from "./language.js";
import { code, facts, fold, isOnChain, list } from "./parts.js";

function beacon({ beacon, signed }) {
  if (!signed.length) return h("p", t("checked.unsigned"));
  const toRow = ([round, signature]) =>
    h("li", facts({ round, due: utcTime(dueAt(beacon, round)), signature: code(signature) }));
  return [
    h("p", t("checked.signatures", { count: signed.length })),
    facts({ key: [isQuicknet(beacon) && "drand quicknet ", code(beacon.public_key)] }),
    list(signed, toRow),
  ];
}

function checked(report) {
  if (report.kind === "reserves") {
    return [h("p", t("checked.reserves")), facts({ root: code(report.root) })];
  }
  if (isOnChain(report)) return [h("p", t("checked.contract")), beacon(report)];
  return [
    facts({ seed: code(report.seed), commitment: code(report.commitment) }),
    h("p", t("checked.seed")),
    h("pre", `echo ${report.seed} | xxd -r -p | sha256sum`),
    beacon(report),
  ];
}

function trusted(report) {
  if (report.kind === "reserves") return ["page"];
  if (isOnChain(report)) return ["drand", "chain", "page"];
  const own = ["target", "survivor"].filter((kind) => kind === report.kind);
  return ["drand", "telegram", "operator", ...own, "edits", "page"];
}

export const notes = (report) =>
  h(
    "section.card.folds",
    fold(t("checked.title"), checked(report)),
    fold(
      t("trusted.title"),
      h(
        "ul.points",
        trusted(report).map((key) => h("li", t(`trusted.${key}`))),
      ),
    ),
  );
