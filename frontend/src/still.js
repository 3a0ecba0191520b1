// A notebook shows a still picture and a note in the outputs after the workbench's, for when there is no live board.
// Each host wraps its outputs in its own way, so this finds the three by their shape, and the styles hide the last two.

const MOST_WRAPPERS = 7;
/** The note may come a moment after the board. */
const LOOKS = 50;
const LOOK_MS = 200;

/** The wrapper of `el` that is followed by one with no text, and then by the note's. */
function outputOf(el) {
  for (let at = el, depth = 0; at && depth < MOST_WRAPPERS; at = at.parentElement, depth += 1) {
    const next = at.nextElementSibling;
    if (next?.textContent.trim() === "" && next.nextElementSibling?.querySelector(".pk-run-note")) return at;
  }
  return null;
}

export function hideStill(el, root, signal) {
  let output = null;
  let timer = 0;

  function look(left) {
    clearTimeout(timer);
    if (!output?.contains(el)) output = outputOf(el);
    output?.toggleAttribute("data-pk-live", root.matches(".pk-live") && !signal.aborted);
    if (!output && left) timer = setTimeout(look, LOOK_MS, left - 1);
  }

  // The size changes when the workbench is put in the page, and when its first picture comes.
  new ResizeObserver(() => look(LOOKS)).observe(root);
  signal.addEventListener("abort", () => look(0));
}
