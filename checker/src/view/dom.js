// Elements are only ever built from text nodes, so nothing in a proof can become markup.
function fill(element, classes, children) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const child of children.flat(Infinity)) {
    if (child === null || child === undefined || child === false || child === "") continue;
    if (child.constructor !== Object) element.append(child);
    else for (const [name, value] of Object.entries(child)) element.setAttribute(name, value);
  }
  return element;
}

/** `h("p.hint", {id: "a"}, "text", child)`. A plain object among the children is attributes. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, children);
}

export function svg(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, children);
}

export function on(element, event, handler) {
  element.addEventListener(event, handler);
  return element;
}
