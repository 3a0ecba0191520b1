// The title screen. It is in the page's HTML, so it shows before any script has run.

import { setText } from "../dom.js";

export function createCover(host, returning) {
  /** @type {HTMLElement} */
  const cover = document.querySelector(".pk-cover");
  const button = cover.querySelector("button");
  const bar = cover.querySelector("progress");
  const words = cover.querySelector("[role=status]");
  let focusBoard = null;
  let wanted = false;

  function enter() {
    wanted = !focusBoard;
    button.toggleAttribute("data-waiting", wanted);
    if (wanted) return setText(button, "One moment…");
    cover.hidden = true;
    host.hidden = false;
    scrollTo(0, 0);
    focusBoard();
  }

  cover.dataset.state = "loading";
  if (returning) setText(button, "Continue");
  button.addEventListener("click", () => (cover.dataset.state === "failed" ? location.reload() : enter()));
  // In another site's frame, this would scroll that site and take its keys.
  const quietly = { preventScroll: true, focusVisible: false };
  if (window.top === window) button.focus(quietly);

  return {
    credit: cover.querySelector(".pk-cover-credit").textContent,

    progress(part, doing) {
      if (cover.dataset.state !== "loading") return;
      bar.value = Math.max(bar.value, part);
      setText(words, doing);
    },

    /** The board has its picture. */
    ready(focus, remark) {
      focusBoard = focus;
      cover.dataset.state = "ready";
      bar.value = 1;
      setText(words, remark);
      if (wanted) enter();
    },

    fail(reason) {
      cover.dataset.state = "failed";
      delete button.dataset.waiting;
      setText(words, reason);
      setText(button, "Try again");
      host.hidden = true;
      cover.hidden = false;
      host.querySelector("dialog")?.close();
    },

    show() {
      setText(button, "Continue");
      host.hidden = true;
      cover.hidden = false;
      button.focus();
    },
  };
}
