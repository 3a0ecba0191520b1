// Decides whether a key is for a board or for JupyterLab's command mode, where D D deletes a cell.
//
// JupyterLab moves the focus as it pleases, and a board's picture is there seconds before the board. So each key is
// judged as it is pressed: it is for the board in view, unless the user has turned to a cell that they can see. A key
// for a board that is not yet live is held, and played once it is.

import { handTo } from "../dom.js";

const SETTLING_MS = 1500;
const GLANCE_MS = 50;
/** What has the focus when no control has. */
const IDLE = "body, .jp-Notebook, .jp-WindowedPanel-outer, .jp-Cell, .jp-OutputArea-output, .pk-workbench";
const BOARD = ".pk-live, .jp-OutputArea-child:has(+ * .pk-run-note) img";

const stageIn = (cell) => cell.querySelector(".pk-stage[data-revision]");
const cellsIn = (notebook) => [...notebook.querySelectorAll(".jp-NotebookPanel .jp-Cell")];
/** A cell that JupyterLab has not yet drawn has no prompt, and may be running. */
const isRunning = (cell) => cell.querySelector(".jp-InputPrompt")?.textContent.includes("*") ?? true;

/** Whether the user has clicked or typed in the notebook itself since a board last came or was used. */
let turnedAway = false;
/** The cell whose board was last used, and the cells that were still to run when a board last came. */
let played = null;
let later = new Set();
/** The `cell` whose board is being brought into view, and when that came `live`. */
let coming = null;
/** What had the focus when a board took it unasked. */
let before = null;
let held = [];
let timer = 0;

/** Of the boards that one run opens, the first comes into view and takes the keys. */
function arrive(cell, isNew = isRunning(cell)) {
  const notebook = cell.closest(".jp-Notebook");
  if (!isNew || !notebook.offsetParent) return;
  turnedAway = false;
  if (later.delete(cell) || !isFree(notebook)) return;
  later = new Set(cellsIn(notebook).filter((each) => each !== cell && isRunning(each)));
  coming = { cell };
  glance();
}

const isFree = (notebook, active = document.activeElement) =>
  active.matches(IDLE) && (active === document.body || notebook?.contains(active));

function glance() {
  clearTimeout(timer);
  held = held.filter(isStillHeld);
  if (coming) bringIntoView(coming.cell);
  if (coming || held.length) timer = setTimeout(glance, GLANCE_MS);
}

/** A key goes with the output that it was typed at, and is not played on the board of a later run. */
function isStillHeld(key) {
  key.output ??= key.cell.querySelector(".jp-OutputArea-child");
  if (!(key.output ?? key.cell).isConnected) return false;
  const stage = stageIn(key.cell);
  stage?.dispatchEvent(new KeyboardEvent("keydown", key.event));
  return !stage;
}

/** JupyterLab goes on scrolling to the last cell for a moment, as outputs arrive. */
function bringIntoView(cell) {
  const stage = stageIn(cell);
  // With full windowing, which JupyterLab 4.4 has by default, a cell that is out of view is not laid out.
  if (!cell.offsetParent && cell.parentElement?.offsetParent) return scrollTowards(cell);
  cell.querySelector(BOARD)?.scrollIntoView({ block: "nearest" });
  if (stage && !coming.live) {
    coming.live = performance.now();
    if (!coming.asked) before = document.activeElement;
    if (coming.asked || isFree(cell.closest(".jp-Notebook"))) stage.focus({ preventScroll: true });
  }
  if (!cell.offsetParent || performance.now() - coming.live > SETTLING_MS) coming = null;
}

function scrollTowards(cell) {
  const shown = [...cell.parentElement.children].findLast((each) => each.offsetHeight);
  const way = Math.sign(cell.dataset.windowedListIndex - shown?.dataset.windowedListIndex);
  const panel = cell.closest(".jp-WindowedPanel-outer");
  panel?.scrollBy(0, (way * panel.clientHeight) / 2);
}

function isInView(element) {
  const view = element?.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect();
  const box = view && element.getBoundingClientRect();
  return Boolean(box) && Math.min(box.bottom, view.bottom) > Math.max(box.top, view.top);
}

/** The cell whose board a key pressed on `target` is for, if any. */
function cellMeant({ key }, target) {
  const notebook = target === document.body ? target : target.closest(".jp-Notebook");
  if (!notebook || target.matches(":read-write, select")) return null;
  const awaited = notebook.contains(coming?.cell ?? null) && coming.cell;
  // Enter and the space bar have harmless uses in a notebook, and a control needs its arrows.
  const others = held.length ? /^(Arrow| |Enter|Backspace|Delete)/ : awaited ? /^(Arrow| )/ : /^Arrow/;
  if (!/^\S$/u.test(key) && !(target.matches(IDLE) && others.test(key))) return null;
  if (awaited) return awaited;
  const active = notebook.querySelector(".jp-Cell.jp-mod-active");
  if (turnedAway && isInView(active)) return null;
  // A board whose cell is being run again is gone for a moment.
  if (!turnedAway && active && active === played && isRunning(active)) return active;
  const showing = cellsIn(notebook).filter((cell) => isInView(cell.querySelector(BOARD)));
  return showing.includes(active) ? active : showing[0];
}

function onKey(event) {
  if (!event.isTrusted || ["Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
  const [target] = event.composedPath();
  const own = target.closest(".pk-live")?.closest(".jp-Cell");
  const control = event.ctrlKey || event.metaKey;
  const runs = event.key === "Enter" && !event.repeat && (control || event.shiftKey || event.altKey);
  const meant = !own && !(runs || control || event.altKey) && cellMeant(event, target);
  // The notebook ignores keys that are pressed in a workbench. Ctrl+Enter runs its cell all the same, and someone
  // who is stepping through the notebook with Shift+Enter goes on from where they were.
  const runner = own && runs && target.matches(".pk-stage, button") && (control ? own : before);
  turnTo(event.key === "Escape" || (runner && !control) ? null : own || meant);
  if (!meant && !runner) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (runner) return handTo(runner, event);
  held.push({ cell: meant, event });
  coming = { cell: meant, asked: true };
  glance();
}

/** The user has turned to this cell's board, or with none to the notebook. */
function turnTo(cell) {
  [turnedAway, played, before] = [!cell, cell, null];
  if (cell !== coming?.cell) coming = null;
}

function onPress({ target }) {
  coming = null;
  glance();
  // The margin beside a board counts as the board.
  const byBoard = target.closest(".jp-Cell-outputWrapper")?.querySelector(".pk-workbench, .pk-run-note");
  if (target.closest(".jp-Cell")) turnTo(byBoard?.closest(".jp-Cell"));
}

function listen() {
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("wheel", () => (coming = null), { capture: true, passive: true });
  return arrive;
}

/** Each board brings a copy of this script, and the first serves the page. Without `isNew`, the prompt tells. */
export function announce(element, isNew = undefined) {
  const cell = element.closest(".jp-NotebookPanel .jp-Cell");
  if (!cell) return;
  const key = Symbol.for("puzzlekit arrival");
  globalThis[key] ??= listen();
  globalThis[key](cell, isNew);
}
