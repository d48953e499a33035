/** The mouse and the fingers, as a terminal reports a mouse. A press is sent as it lands. */

/** @typedef {import("./grid.js").Grid} Grid */

const [DRAG, WHEEL_UP, WHEEL_DOWN] = [32, 64, 65];
const SLOP = 12; // the CSS pixels that a finger may wander before it is scrolling
const MOST_LINES = 12; // for one turn of the wheel

/** @param {HTMLCanvasElement} canvas @param {Grid} grid @param {(text: string) => void} type */
export function listenToPointers(canvas, grid, type) {
  /** @type {Map<number, {button: number, place: string, y: number, scrolling: boolean}>} */
  const presses = new Map();
  let wheeled = 0;
  const lineHeight = () => canvas.clientHeight / grid.lines.length;

  /** @param {MouseEvent} event */
  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    /** @param {number} share @param {number} cells */
    const cell = (share, cells) => Math.min(Math.max(Math.floor(share * cells), 0), cells - 1) + 1;
    return `${cell((clientX - left) / width, grid.columns)};${cell((clientY - top) / height, grid.lines.length)}`;
  }

  /** @param {number} lines @param {string} place */
  function scroll(lines, place) {
    const step = `\x1b[<${lines > 0 ? WHEEL_DOWN : WHEEL_UP};${place}M`;
    if (lines) type(step.repeat(Math.min(Math.abs(lines), MOST_LINES)));
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    const press = presses.get(event.pointerId);
    presses.delete(event.pointerId);
    if (!press) return;
    // Let go in the corner, a scroll is no click on what it began on.
    const place = press.scrolling || event.type === "pointercancel" ? "1;1" : press.place;
    type(`\x1b[<${press.button};${place}m`);
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 2) return;
    const press = { button: event.button, place: placeOf(event), y: event.clientY, scrolling: false };
    type(`\x1b[<${press.button};${press.place}M`);
    presses.set(event.pointerId, press);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (press && event.pointerType === "mouse") {
      if (press.place !== placeOf(event)) type(`\x1b[<${DRAG + press.button};${(press.place = placeOf(event))}M`);
    } else if (press && (press.scrolling ||= Math.abs(press.y - event.clientY) > SLOP)) {
      const lines = Math.trunc((press.y - event.clientY) / lineHeight());
      press.y -= lines * lineHeight();
      scroll(lines, press.place);
    }
  });
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  canvas.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    wheeled += event.deltaMode ? event.deltaY : event.deltaY / lineHeight() / 2;
    scroll(Math.trunc(wheeled), placeOf(event));
    wheeled %= 1;
  }, { passive: false });
  // These would move the focus, zoom, or open a menu.
  for (const name of ["mousedown", "touchstart", "contextmenu"]) {
    canvas.addEventListener(name, (event) => event.preventDefault(), { passive: false });
  }
  document.addEventListener("gesturestart", (event) => event.preventDefault()); // Safari's pinch
}
