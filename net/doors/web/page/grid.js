/** The screen as cells, and which of them have changed since they were painted. */

/**
 * @typedef {object} Pen An empty colour is the theme's own.
 * @property {string} ink
 * @property {string} paper
 * @property {ReadonlySet<number>} effects by their SGR numbers
 *
 * @typedef {object} Cell
 * @property {string} text
 * @property {number} width how many cells the text covers
 * @property {number} part which of them this is
 * @property {Pen} pen
 */

/** @type {Pen} */
export const PLAIN = { ink: "", paper: "", effects: new Set() };
/** @type {Cell} */
const BLANK = { text: " ", width: 1, part: 0, pen: PLAIN };

export class Grid {
  columns = 0;
  /** @type {Cell[][]} */
  lines = [];
  /** @type {Map<number, [number, number]>} for a line, its first changed column and the one after its last */
  changed = new Map();
  x = 0;
  y = 0;
  pen = PLAIN;
  cursorShown = false;

  /** @param {number} columns @param {number} lines */
  resize(columns, lines) {
    this.columns = columns;
    this.lines = Array.from({ length: lines }, (_line, y) =>
      Array.from({ length: columns }, (_cell, x) => this.lines[y]?.[x] ?? BLANK));
    this.touchAll();
  }

  touchAll() {
    this.changed = new Map(this.lines.map((_, y) => [y, [0, this.columns]]));
  }

  /** @param {number} y @param {number} from @param {number} to */
  touch(y, from, to) {
    const [first, last] = this.changed.get(y) ?? [from, to];
    if (y < this.lines.length) this.changed.set(y, [Math.min(first, from), Math.max(last, to)]);
  }

  /** What falls outside was meant for the size that the window had before.
   * @param {Iterable<string>} pieces @param {number} width of each */
  put(pieces, width) {
    const line = this.lines[this.y] ?? [], from = this.x;
    for (const text of pieces) {
      for (let part = 0; part < width; part++, this.x++) {
        if (this.x < line.length) line[this.x] = { text, width, part, pen: this.pen };
      }
    }
    this.touch(this.y, from, this.x);
  }

  /** @param {number} y @param {number} from @param {number} to */
  erase(y, from, to) {
    this.lines[y]?.fill(BLANK, from, to);
    this.touch(y, from, to);
  }

  get text() {
    return this.lines.map((line) => line.map((cell) => (cell.part ? "" : cell.text)).join("").trimEnd()).join("\n");
  }
}
