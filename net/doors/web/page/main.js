/** The page: a terminal for the host's app. */

import { Address, askBeforeClosing } from "./address.js";
import { Awake } from "./awake.js";
import { Bar } from "./bar.js";
import { element } from "./elements.js";
import { Entry } from "./entry.js";
import { interpret } from "./escapes.js";
import { Grid } from "./grid.js";
import { listenToKeys } from "./keys.js";
import { Line } from "./line.js";
import { Notice } from "./notice.js";
import { Painter } from "./painter.js";
import { listenToPointers } from "./pointer.js";
import { Share } from "./share.js";
import { Stage } from "./stage.js";
import { keptForTab } from "./storage.js";
import { HOST_NAME, say } from "./words.js";

/**
 * @typedef {{table: string, text: string, typing: boolean}} Draft
 *
 * @typedef {object} State what the app says beside its cells: PageState in tui/browser/state.py
 * @property {string} call
 * @property {string} table
 * @property {string} language
 * @property {Record<string, string>} colours
 * @property {number} scene
 * @property {number} depth
 * @property {boolean} playing
 * @property {number[][]} slaps
 * @property {Draft[]} drafts
 * @property {string} shared
 * @property {string[]} keys
 * @property {import("./bar.js").Action[]} actions
 * @property {import("./entry.js").TextBox | null} box
 * @property {string} asked
 */

const TRANSCRIBE_MS = 150;
const BUZZ_MS = 80;
const BACK = "\x1b[7448;0x"; // see tui/browser/driver.py
const MOST_DRAFT_CHARS = 2000;

const canvas = element("screen", HTMLCanvasElement), typist = element("typist", HTMLInputElement);
const touch = matchMedia("(pointer: coarse)").matches;
const grid = new Grid(), painter = new Painter(canvas, grid), stage = new Stage(grid, painter);
const line = new Line({ greeting, output, pinged: (answer) => painter.paintSoon(answer), down });
const entry = new Entry((text) => line.type(text), noteDraft), bar = new Bar(type, entry);
const notice = new Notice((move) => line.open(move)), address = new Address(() => line.open(), () => type(BACK));
const share = new Share(), awake = new Awake(), drafts = keptForTab("drafts", /** @type {Draft[]} */ ([]));
/** @type {import("./pointer.js").Scene} */
const scene = { number: 0, since: 0, slaps: [] };
/** @type {State | null} while there is an app */
let shown = null;
let transcribing = 0, apps = 0;
let answeredAt = 0; // when this app was last told where the cursor is; 0 if never

function greeting() {
  apps++;
  answeredAt = 0;
  const unsent = drafts.read().map((draft) => ({ ...draft, text: [...draft.text].slice(0, MOST_DRAFT_CHARS).join("") }));
  return { size: [grid.columns, grid.lines.length], touch, drafts: unsent };
}

/** @param {string} text */
function output(text) {
  const app = apps; // an answer is owed only to the one that asked
  interpret(text, grid, {
    answer: (answer) => painter.paintSoon(() => app === apps && answerQuery(answer)),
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

/** @param {string} answer */
function answerQuery(answer) {
  answeredAt = performance.now();
  line.type(answer);
}

/** @param {State} state */
function adopt(state) {
  const root = document.documentElement;
  if (state.scene !== shown?.scene || (state.slaps.length && !scene.slaps.length)) scene.since = performance.now();
  [shown, scene.number, scene.slaps] = [state, state.scene, state.slaps];
  if (notice.isShown) {
    notice.hide();
    typist.focus();
    reportFocus();
  }
  document.title = state.call ? `● ${state.call} – ${HOST_NAME}` : HOST_NAME;
  root.lang = state.language;
  address.show(state.table, state.depth);
  awake.keep(touch && (state.playing || state.slaps.length > 0));
  drafts.write(state.drafts);
  for (const [role, colour] of Object.entries(state.colours)) root.style.setProperty(`--${role}`, colour);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", state.colours.panel);
  painter.colours = { ink: state.colours.text, paper: state.colours.panel };
  const sharing = share.buttonsFor(state.shared, touch);
  bar.show(state.actions, touch ? sharing : []);
  element("asked", HTMLParagraphElement).textContent = state.asked;
  entry.show(state.box);
  if (touch) refit();
  else document.body.append(...sharing.filter((button) => !button.isConnected));
}

/** Of what is in a phone's own box, which the app may never get. @param {string} table @param {string} text */
function noteDraft(table, text) {
  drafts.write([...drafts.read().filter((draft) => draft.table !== table), { table, text, typing: true }]);
}

/** @param {string} reason @param {boolean} retrying */
function down(reason, retrying) {
  document.title = HOST_NAME;
  shown = null;
  bar.show([], share.buttonsFor("", touch));
  entry.show(null);
  if (!retrying) awake.keep(false);
  notice.show(reason, retrying);
}

/** @param {string} text */
function type(text) {
  entry.copyText();
  // The page times a slap itself, so that a late packet is no part of it. See tui/browser/driver.py.
  const timing = answeredAt && scene.slaps.length ? `\x1b[7448;${Math.round(performance.now() - answeredAt)}y` : "";
  line.type(timing + text);
}

function refit() {
  if (stage.refit(entry.isTyping)) line.tell({ type: "size", size: [grid.columns, grid.lines.length] });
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
askBeforeClosing(() => Boolean(shown?.playing));
listenToKeys(typist, type, () => shown?.keys ?? []);
listenToPointers(canvas, grid, type, scene);
canvas.addEventListener("pointerup", () => (touch ? entry.openKeyboard() : typist.focus()));
canvas.addEventListener("contextrestored", () => location.reload());
new ResizeObserver(refit).observe(document.body);
addEventListener("resize", refit);
addEventListener("focus", reportFocus);
addEventListener("blur", reportFocus);
document.addEventListener("visibilitychange", () => {
  reportFocus();
  painter.paintSoon();
});
refit();
notice.show("connecting", true);
line.open();
