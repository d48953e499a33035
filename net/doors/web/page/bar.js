/** What a phone has in place of a keyboard: the app's footer as buttons, and its text box as a real one. */

import { element } from "./elements.js";
import { pasted } from "./keys.js";
import { shareButton } from "./share.js";

/**
 * @typedef {{label: string, keys: string, extra: boolean}} Action
 * @typedef {{number: number, text: string, limit: number, secret: boolean, suggested: boolean}} TextBox
 */

const EMPTY_THE_BOX = "\x05\x15"; // Ctrl+E, Ctrl+U
const COPY_MS = 200;
const PRESSED_MS = 120;
const DOUBLE_TAP_MS = 350; // a way out that has only just appeared was not what the finger meant
const ROOMY = 4; // buttons in a row

export class Bar {
  #text = element("text", HTMLInputElement);
  #entry = element("entry", HTMLFormElement);
  #boxNumber = 0;
  #copying = 0;
  #share = shareButton();
  #type;

  /** @param {(text: string) => void} type */
  constructor(type) {
    this.#type = type;
    this.#text.addEventListener("input", () => (this.#copying ||= setTimeout(() => this.copyText(), COPY_MS)));
    this.#entry.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#press("\r");
    });
  }

  get isTyping() {
    return document.activeElement === this.#text;
  }

  /** The app's own box follows this one, and must have caught up before any other key or touch. */
  copyText() {
    if (!this.#copying) return;
    clearTimeout(this.#copying);
    this.#copying = 0;
    this.#type(EMPTY_THE_BOX + pasted(this.#text.value));
  }

  /** Some phones open their keyboard only in answer to a touch. */
  openKeyboard() {
    if (this.#boxNumber) this.#text.focus({ preventScroll: true });
  }

  /** @param {Action[]} actions @param {TextBox | null} box @param {boolean} [inviting] */
  show(actions, box, inviting) {
    this.#fill("actions", actions.filter((action) => !action.extra), inviting ? [this.#share()] : []);
    this.#fill("extras", actions.filter((action) => action.extra));
    if ((box?.number ?? 0) === this.#boxNumber) return;
    this.#boxNumber = box?.number ?? 0;
    clearTimeout(this.#copying);
    this.#copying = 0;
    this.#entry.hidden = !box;
    document.body.classList.toggle("typing", Boolean(box));
    if (box) {
      Object.assign(this.#text, { type: box.secret ? "password" : "text", maxLength: box.limit, value: box.text });
      this.openKeyboard();
      if (box.suggested) this.#text.select();
    } else {
      this.#text.blur();
    }
  }

  /** A button that stays is the same element, so that a finger on it is not lost.
   * @param {string} id @param {Action[]} actions @param {HTMLButtonElement[]} [own] the page's, which come first */
  #fill(id, actions, own = []) {
    const row = element(id, HTMLDivElement), old = [...row.querySelectorAll("button")];
    const buttons = own.concat(actions.map((action) =>
      old.find((button) => button.value === action.keys && button.textContent === action.label) ?? this.#button(action)));
    if (buttons.length !== old.length || buttons.some((button, at) => button !== old[at])) row.replaceChildren(...buttons);
    row.classList.toggle("crowded", actions.length > ROOMY);
  }

  /** @param {Action} action */
  #button({ label, keys, extra }) {
    const ready = performance.now() + (extra ? DOUBLE_TAP_MS : 0);
    const button = Object.assign(document.createElement("button"), { textContent: label, value: keys });
    button.addEventListener("pointerdown", () => {
      if (performance.now() < ready) return;
      this.#press(keys);
      button.classList.add("pressed");
      setTimeout(() => button.classList.remove("pressed"), PRESSED_MS);
    });
    button.addEventListener("click", (event) => event.detail || this.#press(keys)); // one that no pointer made
    for (const name of ["mousedown", "touchstart"]) {
      button.addEventListener(name, (event) => event.preventDefault(), { passive: false }); // the focus stays
    }
    return button;
  }

  /** @param {string} keys */
  #press(keys) {
    this.copyText();
    this.#type(keys);
    if (keys === "\r") this.#text.value = "";
  }
}
