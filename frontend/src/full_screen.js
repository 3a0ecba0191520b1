// On a phone, a notebook's bars and margins take a fifth of the screen. This lifts the workbench over them.

import { render } from "preact";
import { h } from "./dom.js";
import { IconButton } from "./panes/parts.js";

const OUTWARDS = "M14 5h5v5M19 5l-5 5M10 19H5v-5M5 19l5-5";
const INWARDS = "M19 10h-5V5M14 10l6-6M5 14h5v5M10 14l-6 6";

/** On a phone that lies on its side, a notebook shows only half of the workbench. */
const CRAMPED = matchMedia("(pointer: coarse) and (height <= 500px)");

export function fullScreenSwitch({ root, el, focusBoard, signal }) {
  const holder = h("div.pk-slot");
  if (!root.showPopover || window.top !== window || el.matches(".pk-page")) return holder;
  function fillScreen(filling) {
    if (filling === Boolean(root.popover)) return;
    // Its place is kept, so that the notebook is where it was afterwards.
    el.style.minHeight = filling ? `${el.offsetHeight}px` : "";
    // Only the top layer escapes the notebook's panels, and an iPhone has no full screen for elements.
    root.popover = filling ? "manual" : null;
    if (filling) root.showPopover();
    draw();
  }
  function draw() {
    const [label, path] = root.popover ? ["Back to the notebook", INWARDS] : ["Fill the screen", OUTWARDS];
    render(<IconButton class="pk-quiet pk-full-screen" label={label} path={path} onClick={toggle} />, holder);
  }
  function toggle() {
    declined = Boolean(root.popover);
    fillScreen(!root.popover && !("closed" in root.dataset));
    focusBoard();
  }

  // There it fills the screen at the first tap, or as the phone is turned, until the player goes back.
  let declined = false;
  const makeRoom = () => {
    const inUse = root.matches(".pk-live:not([data-closed]):focus-within");
    if (CRAMPED.matches && inUse && !declined) fillScreen(true);
  };
  root.addEventListener("click", makeRoom);
  CRAMPED.addEventListener("change", makeRoom, { signal });

  // It never hides whatever has the keys, nor the cell that must be run again.
  const leave = () => fillScreen(false);
  const focusing = (event) => event.composedPath().includes(root) || leave();
  window.addEventListener("focusin", focusing, { capture: true, signal });
  new MutationObserver(leave).observe(root, { attributeFilter: ["data-closed"] });
  signal.addEventListener("abort", leave);

  draw();
  return holder;
}
