/** The page: a terminal for the host's app. */

import { showTable, wantedTable } from "./address.js";
import { Bar } from "./bar.js";
import { element } from "./elements.js";
import { interpret } from "./escapes.js";
import { Grid } from "./grid.js";
import { listenToKeys } from "./keys.js";
import { Line } from "./line.js";
import { Notice } from "./notice.js";
import { Painter } from "./painter.js";
import { listenToPointers } from "./pointer.js";
import { Stage } from "./stage.js";
import { say } from "./words.js";

/**
 * @typedef {object} State what the app says beside its cells: PageState in tui/browser/app.py
 * @property {string} call
 * @property {string} table
 * @property {string} language
 * @property {Record<string, string>} colours
 * @property {import("./bar.js").Action[]} actions
 * @property {import("./bar.js").TextBox | null} box
 * @property {boolean} inviting
 */

const TRANSCRIBE_MS = 150;
const BUZZ_MS = 80;

const canvas = element("screen", HTMLCanvasElement), typist = element("typist", HTMLInputElement);
const touch = matchMedia("(pointer: coarse)").matches;
const grid = new Grid(), painter = new Painter(canvas, grid), stage = new Stage(grid, painter);
const line = new Line({ greeting, output, pinged: (answer) => painter.paintSoon(answer), down });
const bar = new Bar((text) => line.type(text)), notice = new Notice(() => line.open());
let table = "", transcribing = 0, apps = 0;

function greeting() {
  table = "";
  apps++;
  return { size: [grid.columns, grid.lines.length], touch };
}

/** @param {string} text */
function output(text) {
  const app = apps; // an answer is owed only to the one that asked
  interpret(text, grid, {
    answer: (answer) => painter.paintSoon(() => app === apps && line.type(answer)),
    state: (json) => adopt(JSON.parse(json)),
    bell: () => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(BUZZ_MS),
  });
  painter.paintSoon();
  typist.classList.toggle("wanted", grid.cursorShown);
  if (grid.cursorShown) stage.followCursor();
  transcribing ||= setTimeout(() => {
    canvas.textContent = grid.text; // for whatever reads a page and cannot see a canvas
    transcribing = 0;
  }, TRANSCRIBE_MS);
}

/** @param {State} state */
function adopt(state) {
  const root = document.documentElement;
  if (notice.isShown) {
    notice.hide();
    typist.focus();
    reportFocus();
  }
  document.title = state.call ? `● ${state.call} – cardtable` : "cardtable";
  root.lang = state.language;
  if (state.table !== table) showTable(state.table);
  table = state.table;
  for (const [role, colour] of Object.entries(state.colours)) root.style.setProperty(`--${role}`, colour);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", state.colours.panel);
  painter.colours = { ink: state.colours.text, paper: state.colours.panel };
  Object.assign(element("text", HTMLInputElement), { placeholder: say("text"), ariaLabel: say("text") });
  bar.show(state.actions, state.box, state.inviting);
  if (touch) refit();
}

/** @param {string} reason @param {boolean} retrying */
function down(reason, retrying) {
  document.title = "cardtable";
  bar.show([], null);
  notice.show(reason, retrying);
}

/** @param {string} text */
function type(text) {
  bar.copyText();
  line.type(text);
}

function refit() {
  if (stage.refit(bar.isTyping)) line.tell({ type: "size", size: [grid.columns, grid.lines.length] });
  stage.followCursor();
}

function reportFocus() {
  line.type(document.hasFocus() && !document.hidden ? "\x1b[I" : "\x1b[O");
}

document.body.classList.toggle("touch", touch);
const plain = Object.assign(element("plain", HTMLAnchorElement), { textContent: say("plain") });
// Tab belongs to the app, so it cannot lead there.
addEventListener("keydown", (event) => event.altKey && event.shiftKey && event.code === "KeyP" && plain.click(), true);
typist.ariaLabel = canvas.ariaLabel = say("drawn") ?? "";
showTable(wantedTable());
listenToKeys(typist, type);
listenToPointers(canvas, grid, type);
canvas.addEventListener("pointerup", () => (touch ? bar.openKeyboard() : typist.focus()));
canvas.addEventListener("contextrestored", () => location.reload());
new ResizeObserver(refit).observe(document.body);
addEventListener("resize", refit);
addEventListener("hashchange", () => line.open());
addEventListener("focus", reportFocus);
addEventListener("blur", reportFocus);
document.addEventListener("visibilitychange", () => {
  reportFocus();
  painter.paintSoon();
});
refit();
notice.show("connecting", true);
line.open();
