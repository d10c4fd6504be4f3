// An engine that reasons from one number at a time, and else opens the first cell in doubt.
//
//   sapper bot beginner --strategy "exec:node examples/engine.js"

const { createInterface } = require("node:readline");

/** @param {string[]} rows @returns {number[][]} the cells to open, each as [row, col] */
function choose(rows) {
  const cells = rows.flatMap((signs, row) => [...signs].map((sign, col) => ({ row, col, sign })));
  const covered = cells.filter((cell) => cell.sign === "-");
  const touch = (a, b) => Math.abs(a.row - b.row) <= 1 && Math.abs(a.col - b.col) <= 1;
  const numbers = cells
    .filter((cell) => cell.sign > "0")
    .map((cell) => ({ need: Number(cell.sign), around: covered.filter((it) => touch(it, cell)) }));

  const mines = new Set(
    numbers.flatMap(({ need, around }) => (around.length === need ? around : [])),
  );
  const safe = numbers
    .filter(({ need, around }) => around.filter((it) => mines.has(it)).length === need)
    .flatMap(({ around }) => around.filter((it) => !mines.has(it)));

  const chosen = safe.length ? safe : [covered.find((it) => !mines.has(it))];
  return chosen.map(({ row, col }) => [row, col]);
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, position, stencil, wrap } = JSON.parse(line);
  if (stencil || wrap) throw new Error("this engine plays no variants");
  console.log(JSON.stringify({ id, open: choose(position) }));
});
