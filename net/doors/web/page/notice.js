/** The card that stands in for the app while there is none: connecting, a password or a link code, or a farewell. */

import { element } from "./elements.js";
import { password } from "./storage.js";
import { inTime, say } from "./words.js";

const ABOUT_ANOTHER_TAB = ["elsewhere", "moved"];
const CODE_BOX = { type: "text", autocomplete: "one-time-code", autocapitalize: "characters", spellcheck: false };

export class Notice {
  #cover = element("notice", HTMLDivElement);
  #words = element("words", HTMLParagraphElement);
  #password = element("password", HTMLInputElement);
  #button = element("go", HTMLButtonElement);
  #coversTable = false;
  #reason = "";
  #wantsCode = false; // the host has asked for a link code, which travels as its password would

  /** @param {(move: boolean) => void} connect with `move`, it takes the app from the browser's other tab */
  constructor(connect) {
    element("card", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#password.hidden) password(this.#password.value);
      this.#password.value = "";
      const move = ABOUT_ANOTHER_TAB.includes(this.#reason);
      this.show("connecting", true);
      connect(move);
    });
  }

  get isShown() {
    return !this.#cover.hidden;
  }

  hide() {
    this.#cover.hidden = this.#coversTable = true;
    this.#reason = "";
    if (this.#wantsCode) password("");
  }

  /** @param {string} reason @param {boolean} retrying */
  show(reason, retrying) {
    if (reason === "lost" && this.#reason === "stopping") return; // still true, and says more
    const asking = ["password", "unlinked", "too_many_guesses"].includes(reason);
    this.#wantsCode ||= reason === "unlinked";
    this.#reason = reason;
    this.#coversTable &&= reason === "lost";
    this.#words.textContent = this.#wordsFor(reason, retrying) ?? "";
    if (reason === "password" || reason === "unlinked") password("");
    this.#cover.hidden = false;
    this.#cover.classList.toggle("waiting", retrying);
    this.#cover.classList.toggle("mending", this.#coversTable);
    Object.assign(this.#password, { hidden: !asking, ariaLabel: say(this.#wantsCode ? "unlinked" : "password") });
    if (this.#wantsCode) Object.assign(this.#password, CODE_BOX);
    const label = asking ? "enter" : ABOUT_ANOTHER_TAB.includes(reason) ? "move" : "again";
    Object.assign(this.#button, { hidden: retrying || reason === "banned", textContent: say(label) });
    if (!retrying) (asking ? this.#password : this.#button).focus();
  }

  /** @param {string} reason @param {boolean} retrying */
  #wordsFor(reason, retrying) {
    if (reason === "password" && password()) return say("wrong_password");
    if (reason === "unlinked" && password()) return say("wrong_code");
    if (reason.startsWith("banned ")) return `${say("banned")} ${say("ends")} ${inTime(Number(reason.slice(7)))}.`;
    if (reason === "lost" && !this.#coversTable) return say("unreached");
    return say(reason) ?? say(retrying ? "lost" : "fault");
  }
}
