// A small line chart, in SVG.

import { make } from "./dom.js";

/**
 * @typedef {object} Chart
 * @property {string} title Says in words what the picture shows.
 * @property {{style: string, values: number[]}[]} lines All of one length.
 * @property {number} [base] A value that the scale always reaches. Zero, unless given.
 * @property {number[]} [flagged] Points of the last line to mark.
 * @property {number} [current] A point to draw a cursor at.
 * @property {string[]} ends What the first and the last point are.
 * @property {(point: number) => void} [pick]
 */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 156, 40, 332, 10, 146];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {Chart} chart */
export function drawChart({ title, lines, base = 0, flagged = [], current, ends, pick }) {
  const all = lines.flatMap((line) => line.values);
  const [least, most] = [Math.min(base, ...all), Math.max(base + 1, ...all)];
  const tick = [1, 2, 5, 10, 20, 50].find((size) => (most - least) / size <= 5) ?? 100;
  const low = Math.floor(least / tick) * tick;
  const high = Math.ceil(most / tick) * tick;
  const { values } = lines[lines.length - 1];
  const gaps = values.length - 1;
  /** @param {number} point */
  const x = (point) => LEFT + (RIGHT - LEFT) * (gaps ? point / gaps : 0.5);
  /** @param {number} value */
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);

  const svg = shape("svg", {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": title,
  });
  for (let value = low; value <= high; value += tick) {
    svg.append(
      shape("path", { class: value ? "grid" : "axis", d: `M${LEFT} ${y(value)}H${RIGHT}` }),
      shape("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, String(value)),
    );
  }
  /** @param {number[]} series */
  const points = (series) => series.map((value, point) => `${x(point)},${y(value)}`);
  if (lines.length === 2) {
    const outline = [...points(lines[0].values), ...points(values).reverse()];
    svg.append(shape("polygon", { class: "gap", points: outline.join(" ") }));
  }
  if (current !== undefined)
    svg.append(shape("path", { class: "cursor", d: `M${x(current)} ${TOP}V${BOTTOM}` }));
  svg.append(
    ...lines.map((line) =>
      shape("polyline", { class: line.style, points: points(line.values).join(" ") }),
    ),
    ...flagged.map((point) => shape("circle", { cx: x(point), cy: y(values[point]), r: 4 })),
  );
  svg.addEventListener("click", ({ clientX }) => {
    const { left, width } = svg.getBoundingClientRect();
    const along = (((clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT);
    pick?.(Math.max(0, Math.min(gaps, Math.round(along * gaps))));
  });
  // Outside the picture, so that they grow with the page's text.
  const labels = make("p", { class: "ends" }, ...ends.map((end) => make("span", {}, end)));
  return make("div", { class: "charted" }, svg, labels);
}
