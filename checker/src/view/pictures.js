// The pictures hold only numbers. The text beside each says the same, so readers skip them.
import { svg } from "./dom.js";

const WIDTH = 320;

const picture = (name, width, height, ...shapes) =>
  svg(`svg.${name}`, { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, shapes);
const circle = (style, cx, cy, r) => svg(`circle.${style}`, { cx, cy, r });
const label = (style, x, y, text) => svg(`text.${style}`, { x, y }, text);
const path = (style, d) => svg(`path.${style}`, { d });

const ICONS = {
  verified: "M7 12.5l3.5 3.5 6.5-7.5",
  warning: "M12 6.5v7M12 17.4v.1",
  refused: "M8 8l8 8M16 8l-8 8",
  pending: "M7 12h10M13 8l4 4-4 4",
};

export const icon = (name) =>
  picture(`icon.${name}`, 24, 24, circle("disc", 12, 12, 12), path("sign", ICONS[name]));

// Each face's pips, as places in a grid of three by three.
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

export const die = (face, best) =>
  picture(
    best ? "die.best" : "die",
    60,
    60,
    svg("rect", { x: 2, y: 2, width: 56, height: 56, rx: 13 }),
    [...PIPS[face - 1]].map((i) =>
      circle("pip", 16 + 14 * (i % 3), 16 + 14 * Math.floor(i / 3), 5),
    ),
  );

/** Seats as `{state, order}`: a few round a table with `middle` on it, or many in rows. */
export function seats(all, middle) {
  const seat = ({ state, order }, i, x, y, scale) =>
    svg(
      `g.seat.${state}`,
      { transform: `translate(${x} ${y}) scale(${scale})` },
      circle("chair", 0, 0, 17),
      label("number", 0, 0, i + 1),
      order && [circle("badge", 13, -13, 9), label("order", 13, -13, order)],
    );
  if (all.length <= 14) {
    const placed = all.map((one, i) => {
      const angle = (2 * Math.PI * i) / all.length;
      return seat(one, i, 160 + 118 * Math.sin(angle), 112 - 84 * Math.cos(angle), 1.1);
    });
    const table = svg("ellipse.table", { cx: 160, cy: 112, rx: 118, ry: 84 });
    return picture("wide", WIDTH, 224, table, label("middle", 160, 112, middle), placed);
  }
  const across = all.length > 40 ? 10 : 8;
  const cell = WIDTH / across;
  const placed = all.map((one, i) =>
    seat(one, i, cell * ((i % across) + 0.47), cell * (Math.floor(i / across) + 0.55), cell / 44),
  );
  return picture("wide", WIDTH, cell * Math.ceil(all.length / across) + 2, placed);
}

/** Guesses pile up in columns, so the picture is as small for 5,000 as for 5. */
export function numberLine({ least, most }, guesses, target, winning, write) {
  const [margin, columns, base, tallest] = [12, 48, 112, 60];
  const span = WIDTH - 2 * margin;
  const share = (amount) => Number(((amount - least) * 10000n) / (most - least)) / 10000;
  const x = (amount) => margin + span * share(amount);
  const piles = new Array(columns + 1).fill(0);
  for (const { amount } of guesses) piles[Math.round(columns * share(amount))]++;
  const unit = Math.min(10, tallest / Math.max(...piles));
  const text = (style, at, y, amount) => {
    const written = write(amount);
    return label(style, at, y, written.length > 20 ? `${written.slice(0, 19)}…` : written);
  };
  const side = (at) => {
    const half = 5 * Math.min(write(target).length, 20);
    return at < half ? "start" : at > WIDTH - half ? "end" : "centre";
  };
  return picture(
    "wide",
    WIDTH,
    144,
    path("axis", `M${margin} ${base - 5}v10m0-5h${span}m0-5v10`),
    piles.map(
      (count, i) =>
        count > 0 &&
        path("pile", `M${margin + (span * i) / columns} ${base - 9}v${-unit * (count - 1)}`),
    ),
    target !== null && [
      path("aim", `M${x(target)} 40V${base}`),
      circle("ring", x(target), 32, 8),
      circle("bull", x(target), 32, 3),
      text(`value.${side(x(target))}`, x(target), 11, target),
    ],
    winning && circle("best", x(winning.amount), base, 6),
    text("bound.start", margin - 4, base + 20, least),
    text("bound.end", WIDTH - margin + 4, base + 20, most),
  );
}

export function bar(amount, pot, style) {
  const width = pot ? Math.max(Number((amount * 1000n) / pot) / 10, amount ? 0.6 : 0) : 0;
  const fill = svg(`rect.${style}`, { width: `${width}%`, height: 6, rx: 3 });
  return svg("svg.bar", { "aria-hidden": "true" }, fill);
}

/** The top levels of the reserves' tree, with the paths of the player's parts lit. */
export function tree(leaves) {
  const depth = leaves[0].path.length;
  const levels = Math.min(depth, 4);
  const at = (level, i) => [(WIDTH * (i + 0.5)) / 2 ** level, 14 + 32 * level];
  const branches = [];
  const nodes = [];
  for (let level = 0; level <= levels; level++) {
    for (let i = 0; i < 2 ** level; i++) {
      const own = leaves.some(({ index }) => Math.floor(index / 2 ** (depth - level)) === i);
      const style = own ? "own" : "other";
      if (level) branches.push(path(style, `M${at(level, i)}L${at(level - 1, i >> 1)}`));
      nodes.push(circle(style, ...at(level, i), level ? 6 : 10));
    }
  }
  return picture("wide.tree", WIDTH, 28 + 32 * levels, branches, nodes);
}
