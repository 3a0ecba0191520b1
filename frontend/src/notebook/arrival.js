// A board that a cell has just opened comes into view and takes the keys. Run All would otherwise leave it far
// above, with the keys going to the notebook, where D D deletes a cell.

const SETTLING_MILLISECONDS = 1500;
const GLANCE_MILLISECONDS = 50;
const GESTURES = ["pointerdown", "wheel", "touchstart", "keydown"];

/** The board that last took the keys, and the cells that were still waiting to run when it did. */
let first = { cell: null, waiting: new Set() };

export function bringIntoView(el, context, signal) {
  const timer = setInterval(() => {
    if (!el.isConnected) return;
    clearInterval(timer);
    arrive(el, el.querySelector(".pk-workbench"), context, signal);
  }, GLANCE_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

function arrive(el, root, context, signal) {
  const cell = el.closest(".jp-Cell");
  if (!cell || el.closest(".widget-output") || !(root.offsetParent || isScrolledAway(cell))) return;
  const cells = [...context.model.cells];
  const index = Number(cell.dataset.windowedListIndex);
  // Of the boards that one run opens, only the top one does this, though it may not be the first to be drawn.
  if (first.waiting.delete(cells[index]) || (first.isOnItsWay?.() && index > first.index)) return;
  const before = document.activeElement;
  const overtaken = first.untouched && first.cell.contains(before) && index < first.index;
  if (!overtaken && before !== document.body && !before.matches(".jp-Cell, .jp-Notebook")) return;
  const waiting = new Set(cells.slice(index + 1).filter((each) => each.executionState === "running"));
  const claim = { cell, index, waiting, untouched: true, before: overtaken ? first.before : before };
  first.release?.();
  first = claim;

  // JupyterLab goes on scrolling to the last cell for a moment, as outputs arrive.
  let [seen, settled, since] = [false, false, performance.now()];
  const show = () => {
    if (isScrolledAway(cell)) scrollTowards(cell);
    else {
      // While later cells keep the kernel busy there is no board yet, and the workbench holds the keys for it.
      const stage = root.querySelector(".pk-live .pk-stage[data-revision]");
      if (!seen || document.activeElement === document.body) (stage ?? root).focus({ preventScroll: true });
      if (!seen || !(stage || "closed" in root.dataset)) [seen, since] = [true, performance.now()];
      el.scrollIntoView({ block: "nearest" });
    }
    settled = performance.now() - since > SETTLING_MILLISECONDS;
    if (settled) clearInterval(holding);
  };
  const holding = setInterval(show, GLANCE_MILLISECONDS);
  claim.isOnItsWay = () => claim.untouched && !(seen || settled);
  const touched = new AbortController();
  claim.release = () => {
    claim.untouched = false;
    clearInterval(holding);
    touched.abort();
  };
  signal.addEventListener("abort", claim.release);
  const onGesture = (event) => {
    if (["Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
    claim.release();
    const runsOn = event.key === "Enter" && (event.shiftKey || event.altKey);
    if (runsOn && event.target.matches(".pk-stage, .pk-workbench") && el.contains(event.target))
      handBack(event, claim.before);
  };
  for (const gesture of GESTURES)
    window.addEventListener(gesture, onGesture, { capture: true, signal: touched.signal });
  show();
}

/** With full windowing, which JupyterLab 4.4 has by default, a cell that is out of view is not laid out. */
const isScrolledAway = (cell) =>
  !cell.offsetParent && !cell.matches(".lm-mod-hidden") && cell.parentElement?.offsetParent;

function scrollTowards(cell) {
  const shown = [...cell.parentElement.children].findLast((each) => each.offsetHeight);
  const way = Math.sign(cell.dataset.windowedListIndex - shown?.dataset.windowedListIndex);
  const panel = cell.closest(".jp-WindowedPanel-outer");
  panel?.scrollBy(0, (way * panel.clientHeight) / 2);
}

/** Someone who is stepping through the notebook with Shift+Enter goes on from where they were. */
function handBack(event, cell) {
  event.preventDefault();
  event.stopImmediatePropagation();
  cell.focus();
  cell.dispatchEvent(new KeyboardEvent("keydown", event));
}
