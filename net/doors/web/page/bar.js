/** What a phone has in place of a keyboard: the app's footer as buttons, and its text box as a real one. */

import { element } from "./elements.js";
import { pasted } from "./keys.js";

/**
 * @typedef {{label: string, keys: string, extra: boolean}} Action
 * @typedef {{number: number, text: string, limit: number, secret: boolean, suggested: boolean}} TextBox
 */

const EMPTY_THE_BOX = "\x05\x15"; // Ctrl+E, Ctrl+U
const COPY_MS = 200;
const PRESSED_MS = 120;
const ROOMY = 4; // buttons in a row

export class Bar {
  #text = element("text", HTMLInputElement);
  #entry = element("entry", HTMLFormElement);
  #boxNumber = 0;
  #copying = 0;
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

  /** @param {Action[]} actions @param {TextBox | null} box */
  show(actions, box) {
    this.#fill("actions", actions.filter((action) => !action.extra));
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
   * @param {string} id @param {Action[]} actions */
  #fill(id, actions) {
    const row = element(id, HTMLDivElement), old = [...row.querySelectorAll("button")];
    const buttons = actions.map(({ label, keys }) =>
      old.find((button) => button.value === keys && button.textContent === label) ?? this.#button(label, keys));
    if (buttons.length !== old.length || buttons.some((button, at) => button !== old[at])) row.replaceChildren(...buttons);
    row.classList.toggle("crowded", actions.length > ROOMY);
  }

  /** @param {string} label @param {string} keys */
  #button(label, keys) {
    const button = Object.assign(document.createElement("button"), { textContent: label, value: keys });
    button.addEventListener("pointerdown", () => {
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
