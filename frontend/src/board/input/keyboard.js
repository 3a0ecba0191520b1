// Keys go to the session by name and in order, and it decides what each means when its turn comes.
// A key that is held moves the cursor and the view again and again, but reaches the game once.

import { focused, handTo } from "../../dom.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const ZOOMS = { "+": 0.8, "=": 0.8, "-": 1.25 };
const PAN_PIXELS = 80;

/** The letter or digit that a US keyboard has at this key's place. */
const placeOf = (event) => /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase();

/**
 * From the most particular name to the least. A to Z name places, so that WASD keeps its shape on every layout.
 * Any other sign names the key that types it, and a digit also its place, for layouts that need Shift for it.
 */
function namesOf(event) {
  const typed = event.key === " " ? "space" : event.key.toLowerCase();
  const place = event.shiftKey && event.code.startsWith("Digit") ? null : placeOf(event);
  const byPlaceOnly = event.code && /^[a-z]$/.test(typed);
  const plain = [...new Set([event.code.toLowerCase(), !byPlaceOnly && typed, place])].filter(Boolean);
  if (!event.shiftKey) return plain;
  return [...plain.map((name) => `shift+${name}`), ...(event.key in ARROWS ? [] : plain)];
}

export function listenToKeys({ root, stage, scene, spots, camera, send, link, signal }) {
  function withControl(event) {
    // Where Z and Y have changed places, undo is still on the key marked Z.
    const key = [event.key.toLowerCase(), placeOf(event)].find((name) => name === "z" || name === "y");
    if (key) link.send("timeline", "step", { by: key === "y" || event.shiftKey ? 1 : -1 });
    else if (scene.camera && event.key in ARROWS)
      camera.pan(...ARROWS[event.key].map((d) => -d * PAN_PIXELS));
    else return false;
    return true;
  }

  function plain(event) {
    const once = (verb, values) => event.repeat || send(verb, values);
    const names = namesOf(event);
    const aim = { revision: scene.revision, spot: spots.cursor() };
    // Where arrows steer, one that is unbound in this picture may be bound by the time that its turn comes.
    const steers =
      event.key in ARROWS && !event.shiftKey && scene.keys.some((name) => name.startsWith("arrow"));
    if (steers || names.some((name) => scene.keys.includes(name))) once("key", { ...aim, names });
    else if (event.key in ARROWS) spots.step(...ARROWS[event.key]);
    else if (event.key === "Escape") stage.closest(".jp-Cell")?.focus();
    else if (scene.camera && event.key in ZOOMS) camera.zoom(ZOOMS[event.key]);
    else if (["Enter", " ", "ContextMenu"].includes(event.key)) {
      const right = event.shiftKey || event.key === "ContextMenu";
      if (aim.spot !== null) once("click", { ...aim, button: right ? "right" : "click" });
      else spots.showCursor();
    } else if (event.key.length === 1 || /^(Numpad|Delete|Backspace)/.test(event.code))
      once("key", { ...aim, names });
    else return false;
    return true;
  }

  function onKey(event) {
    // Windows reports AltGr, which types signs, as Ctrl and Alt.
    const sign = event.getModifierState("AltGraph");
    if ((event.altKey && !sign) || event.key === "Tab") return;
    if (!((event.ctrlKey || event.metaKey) && !sign ? withControl(event) : plain(event))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  stage.addEventListener("keydown", onKey);

  // A game's key plays from wherever it has no other use: the workbench's margin, a page's, or a slider.
  function fromElsewhere(event) {
    const [target] = event.composedPath();
    const slider = target.matches('input[type="range"]') && root.contains(target);
    const margin = target === root || (target === document.body && root.closest(".pk-page"));
    const plays = /^\S$/u.test(event.key) ? margin || slider : margin && event.key in ARROWS;
    if (!plays || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    handTo(stage, event);
  }
  window.addEventListener("keydown", fromElsewhere, { capture: true, signal });
  stage.addEventListener("blur", () => spots.point(null));

  root.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.repeat && event.target.matches("button")) event.preventDefault();
  });

  // After a press with the mouse, keys should still play. A keyboard user keeps their place, and so does a
  // field that the button opened.
  root.addEventListener("click", (event) => {
    const control = event.target.closest('button, summary, input[type="checkbox"], input[type="range"]');
    if (!event.detail || !control || control.closest("dialog, [aria-haspopup]")) return;
    const active = focused(root);
    if (!control.isConnected || active?.contains(control)) stage.focus({ preventScroll: true });
  });
}
