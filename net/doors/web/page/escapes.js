/** Reads the little that the app writes: text, cursor moves and colours. A message never ends in mid-sequence. */

import { PLAIN } from "./grid.js";

/**
 * @typedef {import("./grid.js").Grid} Grid
 * @typedef {import("./grid.js").Pen} Pen
 *
 * @typedef {object} Listener
 * @property {(answer: string) => void} answer to be typed once all that came before is on the glass
 * @property {(json: string) => void} state
 * @property {() => void} bell
 */

const PIECE = /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b\]([^\x07\x1b]*)(?:\x07|\x1b\\)|([^\x00-\x1f]+)|[^]/g;
const SIZED_TEXT = /^66;w=(\d+);([^]*)/; // see tui/browser/sized_text.py
const STATE = "7448;"; // see tui/browser/app.py
const PENS_KEPT = 4096;

/** @type {Map<string, Pen>} */
const pens = new Map();

/** @param {string} output @param {Grid} grid @param {Listener} listener */
export function interpret(output, grid, listener) {
  for (const [whole, parameters, command, note, text] of output.matchAll(PIECE)) {
    if (text) grid.put(text, 1);
    else if (command) obey(command, parameters, grid, listener);
    else if (note?.startsWith(STATE)) listener.state(note.slice(STATE.length));
    else if (note) putSized(note, grid);
    else if (whole === "\n") grid.y++;
    else if (whole === "\r") grid.x = 0;
    else if (whole === "\x07") listener.bell();
  }
}

/** @param {string} note @param {Grid} grid */
function putSized(note, grid) {
  const sized = SIZED_TEXT.exec(note);
  if (sized) grid.put([sized[2]], Number(sized[1]));
}

/** @param {string} command @param {string} parameters @param {Grid} grid @param {Listener} listener */
function obey(command, parameters, grid, listener) {
  if (command === "m") {
    grid.pen = penFor(parameters, grid.pen);
  } else if (command === "H") {
    const [line, column] = parameters.split(";").map(Number);
    [grid.x, grid.y] = [(column || 1) - 1, (line || 1) - 1];
  } else if (parameters === "?25") {
    grid.cursorShown = command === "h";
  } else if (parameters + command === "6n") {
    listener.answer(`\x1b[${grid.y + 1};${grid.x + 1}R`);
  } else if (parameters + command === "2J") {
    grid.lines.forEach((_, y) => grid.erase(y, 0, grid.columns));
  } else if (parameters + command === "1K") {
    grid.erase(grid.y, 0, grid.x + 1);
  }
}

/** A code that does not begin with a reset builds on the last. @param {string} parameters @param {Pen} last */
function penFor(parameters, last) {
  if (pens.size > PENS_KEPT) pens.clear();
  const afresh = parameters === "" || parameters.startsWith("0");
  const key = afresh ? parameters : [last.ink, last.paper, ...last.effects, "then", parameters].join(" ");
  const pen = pens.get(key) ?? readPen(parameters.split(";").map(Number), afresh ? PLAIN : last);
  pens.set(key, pen);
  return pen;
}

/** @param {number[]} codes @param {Pen} last @returns {Pen} */
function readPen(codes, last) {
  const pen = { ...last, effects: new Set(last.effects) };
  while (codes.length) {
    const [code] = codes.splice(0, 1);
    if (code === 38 || code === 48) {
      const colour = codes.shift() === 2 ? codes.splice(0, 3) : indexed(codes.shift() ?? 0);
      pen[code === 38 ? "ink" : "paper"] = `rgb(${colour.join(",")})`;
    } else if (code === 39 || code === 49) {
      pen[code === 39 ? "ink" : "paper"] = "";
    } else if (code === 22) {
      pen.effects.delete(1);
    } else {
      pen.effects.add(code);
    }
  }
  return pen;
}

/** One of xterm's 256 colours. @param {number} number */
function indexed(number) {
  if (number < 16) return [1, 2, 4].map((bit) => (number & bit ? 170 : 0) + (number & 8 ? 85 : 0));
  if (number >= 232) return Array(3).fill(8 + 10 * (number - 232));
  return [36, 6, 1].map((step) => Math.floor((number - 16) / step) % 6).map((level) => level && 55 + 40 * level);
}
