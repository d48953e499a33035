/** The way for a phone to pass on its table's link, which is the page's own address. */

import { say } from "./words.js";

/** @returns {() => HTMLButtonElement} the one button, labelled afresh */
export function shareButton() {
  const button = document.createElement("button");
  button.addEventListener("click", () => {
    if (navigator.share) {
      navigator.share({ url: location.href }).catch(() => {}); // they thought better of it
    } else if (copied(location.href)) {
      button.textContent = say("copied") ?? "";
    }
  });
  return () => (button.isConnected ? button : Object.assign(button, { textContent: say("share") }));
}

/** Over plain http, as on a LAN, a page has neither `navigator.share` nor `navigator.clipboard`. @param {string} text */
function copied(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  document.addEventListener("copy", fill);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return done;
}
