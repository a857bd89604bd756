// Everything on the page is built from nodes, never from markup, so that text stays text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** Gives the node the colour of this user or chat. */
export function coloured(node, id) {
  node.style.setProperty("--hue", (Math.abs(id) * 137) % 360);
  return node;
}

export const avatar = ({ id, name }) =>
  coloured(element("span", { className: "avatar", ariaHidden: "true" }, [...name][0].toUpperCase()), id);

export const botAvatar = () => element("img", { className: "avatar", src: "/page/icon.svg", alt: "" });

export const label = (title, detail) =>
  element("span", { className: "label" }, element("b", {}, title), detail && element("small", {}, detail));

let toastTimer;

export function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), 4000);
}

export function showAlert(text) {
  byId("alert").querySelector("p").textContent = text;
  byId("alert").showModal();
}

export async function copy(text) {
  await navigator.clipboard.writeText(text);
  toast("Copied");
}

/** Replaces the children only if they look different, which keeps focus and clicks in progress. */
export function fill(id, ...children) {
  const fresh = element("div", {}, ...children);
  if (fresh.innerHTML !== byId(id).innerHTML) byId(id).replaceChildren(...fresh.childNodes);
}
