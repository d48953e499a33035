/** Plain mode's page: the host's lines in a live region, and a text box. tui/browser/plain.py is its other end. */

import { showTable, wantedTable } from "./address.js";
import { element } from "./elements.js";
import { Line } from "./line.js";
import { Notice } from "./notice.js";
import { say } from "./words.js";

/** @typedef {{table: string, language: string, keys: string[]}} State PlainState, at the other end */

const MOST_LINES = 1000;

const log = element("log", HTMLDivElement), box = element("text", HTMLInputElement);
const line = new Line({ greeting, output, pinged: (answer) => answer(), down });
const notice = new Notice(() => line.open());
/** @type {string[]} */
let keys = [];
let table = "", typing = false;

function greeting() {
  table = "";
  typing = false;
  return { size: [0, 0], plain: true };
}

/** @param {string} text */
function output(text) {
  if (text.startsWith("\x1b")) adopt(JSON.parse(text.slice(1)));
  else for (const each of text.split(/\r?\n/).filter(Boolean)) append(each);
}

/** @param {string} text */
function append(text) {
  const paragraph = Object.assign(document.createElement("p"), { textContent: text });
  const following = log.scrollHeight - log.scrollTop < 1.5 * log.clientHeight; // else they are reading back
  log.append(paragraph);
  if (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
  if (following) log.scrollTop = log.scrollHeight;
  return paragraph;
}

/** @param {State} state */
function adopt(state) {
  if (notice.isShown) {
    notice.hide();
    box.focus();
  }
  if (state.table !== table) showTable(state.table);
  ({ table, keys } = state);
  if (state.language !== document.documentElement.lang) {
    document.documentElement.lang = state.language;
    label();
  }
}

function label() {
  for (const id of ["heading", "other", "prompt", "send"]) element(id, HTMLElement).textContent = say(id) ?? "";
  document.title = say("heading") ?? "";
}

/** @param {string} reason @param {boolean} retrying */
function down(reason, retrying) {
  keys = [];
  notice.show(reason, retrying);
}

/** @param {{key?: string, line?: string, typing?: boolean}} deed */
function tell(deed) {
  typing = Boolean(deed.typing);
  line.type(JSON.stringify(deed));
}

// Not keydown, which a phone's keyboard and a braille display's may never send.
box.addEventListener("input", () => {
  if (!typing && keys.includes(box.value.toLowerCase())) {
    tell({ key: box.value });
    box.value = "";
  } else if (typing !== Boolean(box.value)) {
    tell({ typing: !typing });
  }
});
element("entry", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  if (notice.isShown) return; // the text stays in the box until the line is back
  log.scrollTop = log.scrollHeight;
  if (box.value) Object.assign(append(box.value), { className: "typed", ariaHidden: "true" });
  tell({ line: box.value });
  box.value = "";
  box.focus();
});
addEventListener("hashchange", () => line.open());
showTable(wantedTable());
label();
notice.show("connecting", true);
line.open();
