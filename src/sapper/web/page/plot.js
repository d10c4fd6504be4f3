/** A line through some values. */

import { h } from "./dom.js";

const [WIDTH, HEIGHT] = [360, 170];
const [LEFT, TOP, RIGHT, BOTTOM] = [40, 10, WIDTH - 8, HEIGHT - 24];
const MOST_DOTS = 60;

/** @param {{title: string, points: [string, number][]}} plot */
export function plot({ title, points }) {
  const values = points.map(([, value]) => value);
  const lines = roundLines(Math.min(...values), Math.max(...values));
  const [least, most] = [lines[0], lines[lines.length - 1]];
  const x = (place = 0) => LEFT + ((RIGHT - LEFT) * place) / (points.length - 1);
  const y = (value = 0) => BOTTOM - ((BOTTOM - TOP) * (value - least)) / (most - least);
  const line = values.map((value, place) => `${x(place)},${y(value)}`).join(" ");
  const said = points.map(([name, value]) => `${name}: ${Number(value.toFixed(2))}`);
  const picture = h(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `From ${said[0]} to ${said.at(-1)}`,
    },
    lines.flatMap((value) => [
      h("path", { d: `M${LEFT} ${y(value)}H${RIGHT}` }),
      h(
        "text",
        { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" },
        Number(value.toPrecision(6)),
      ),
    ]),
    h("polygon", { points: `${LEFT},${BOTTOM} ${line} ${RIGHT},${BOTTOM}` }),
    h("polyline", { points: line }),
    points.length <= MOST_DOTS &&
      values.map((value, place) =>
        h("circle", { cx: x(place), cy: y(value), r: 3 }, h("title", {}, said[place])),
      ),
    h("text", { x: LEFT, y: HEIGHT - 6 }, points[0][0]),
    h("text", { x: RIGHT, y: HEIGHT - 6, "text-anchor": "end" }, points[points.length - 1][0]),
  );
  return h("figure.plot", {}, h("figcaption", {}, title), picture);
}

/** Return a few round values, evenly spaced, that span a range. @param {number} least @param {number} most */
function roundLines(least, most) {
  const rough = (most - least || 1) / 3;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((it) => it * unit >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, place) => (first + place) * step);
}
