import { fromFile, fromText } from "../reading.js";
import { h, on } from "./dom.js";
import { t } from "./language.js";
import { fold, hint } from "./parts.js";

// Laying out megabytes in a text box would freeze the page.
const LONGEST_SHOWN = 20000;

/** The box and the file chooser. `open` is given a function that reads the proof's JSON. */
export function form(open, folded) {
  const box = h("textarea", { id: "paste", rows: 3, spellcheck: "false", autocapitalize: "off" });
  const openText = (text) => text.trim() && open(() => fromText(text));
  on(box, "paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    openText(text);
  });
  const chooser = on(h("input", { id: "file", type: "file" }), "change", () => {
    const [file] = chooser.files;
    if (file) open(() => fromFile(file));
  });
  const body = [
    h("label", { for: "paste" }, t("page.paste")),
    box,
    h(
      "div.buttons",
      on(h("button.primary", { id: "check" }, t("page.check")), "click", () => openText(box.value)),
      h("label.button", chooser, t("page.file")),
    ),
    hint("page.file_hint"),
  ];
  return folded
    ? h("section.card.folds", fold(t("page.another"), body))
    : h("section.card", h("h2", t("page.open")), body);
}
