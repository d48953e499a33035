/** Keeps the canvas fitted to the window, and the line being typed clear of a phone's keyboard. */

import { element } from "./elements.js";
import { fit } from "./fit.js";

export class Stage {
  #room = element("stage", HTMLElement);
  #canvas = element("screen", HTMLCanvasElement);
  #typist = element("typist", HTMLInputElement);
  #bar = element("bar", HTMLElement);
  #windowWidth = 0;
  #fitted = "";
  #grid;
  #painter;

  /** @param {import("./grid.js").Grid} grid @param {import("./painter.js").Painter} painter */
  constructor(grid, painter) {
    this.#grid = grid;
    this.#painter = painter;
    for (const name of ["resize", "scroll"]) visualViewport?.addEventListener(name, () => this.followCursor());
  }

  /** Whether the cells changed. @param {boolean} typing then a shorter window is only a keyboard's doing */
  refit(typing) {
    if (typing && innerWidth === this.#windowWidth) return false;
    this.#windowWidth = innerWidth;
    document.body.classList.toggle("sideways", innerWidth > innerHeight);
    const density = devicePixelRatio, room = this.#room.getBoundingClientRect();
    const [across, down] = [room.width, room.height].map((length) => Math.floor(length * density));
    const best = fit(across, down, density), [width, height] = [best.columns * best.width, best.lines * best.height];
    // On whole device pixels, or the browser would blur it.
    const place = { left: (across - width) >> 1, top: (down - height) >> 1, width, height };
    for (const [side, pixels] of Object.entries(place)) this.#canvas.style.setProperty(side, `${pixels / density}px`);
    if (this.#fitted === JSON.stringify(best)) return false;
    this.#fitted = JSON.stringify(best);
    this.#canvas.dataset.cells = `${best.columns}x${best.lines}`;
    this.#painter.resize(best);
    return true;
  }

  followCursor() {
    const { style, classList } = document.body, canvas = this.#canvas, grid = this.#grid;
    const seen = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
    style.setProperty("--covered", `${Math.max(document.body.offsetHeight - seen, 0)}px`);
    const lineHeight = canvas.offsetHeight / grid.lines.length, top = canvas.offsetTop + grid.y * lineHeight;
    const hidden = this.#room.offsetTop + top + 2 * lineHeight - (seen - this.#bar.offsetHeight);
    style.setProperty("--lift", `${classList.contains("typing") ? Math.max(Math.round(hidden), 0) : 0}px`);
    const left = canvas.offsetLeft + (grid.x * canvas.offsetWidth) / grid.columns;
    Object.assign(this.#typist.style, { left: `${left}px`, top: `${top}px`, height: `${lineHeight}px` });
  }
}
