/** The button that passes on a link: a table's, or the player's own. The canvas has no text to select. */

import { element } from "./elements.js";
import { onTouch } from "./taps.js";
import { HOST_NAME, say } from "./words.js";

export class Share {
  #field = element("link", HTMLInputElement);
  #code = "";
  /** @type {HTMLButtonElement[]} */
  #buttons = [];

  /** One, or none if there is no code. @param {string} code or a whole link @param {boolean} touch */
  buttonsFor(code, touch) {
    if (code !== this.#code) {
      this.#code = code;
      this.#field.hidden = true;
      for (const old of this.#buttons) old.remove();
      this.#buttons = code ? [this.#button(new URL(code.includes("://") ? code : `#${code}`, location.href).href, touch)] : [];
    }
    return this.#buttons;
  }

  /** @param {string} url @param {boolean} touch */
  #button(url, touch) {
    const button = Object.assign(document.createElement("button"), { id: "share", textContent: say(touch ? "share" : "copy") });
    onTouch(button, "tap", () => {
      if (touch && navigator.share) navigator.share({ title: HOST_NAME, url }).catch(() => {}); // they thought better of it
      else button.textContent = say(this.#copied(url) ? "copied" : "uncopied") ?? "";
    });
    return button;
  }

  /** Over plain http, as on a LAN, a page has no `navigator.clipboard`. Before iOS 18.4, only what is selected
   * can be copied. If that fails too, it stays selected, for the player to copy. @param {string} url */
  #copied(url) {
    const field = Object.assign(this.#field, { value: url, hidden: false }), focused = document.activeElement;
    field.focus({ preventScroll: true });
    field.setSelectionRange(0, url.length);
    field.hidden = document.execCommand("copy");
    if (field.hidden && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    return field.hidden;
  }
}
