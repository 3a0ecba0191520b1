// The named places of the board: what a screen reader finds, the keyboard's cursor, tips and previews.

import { h, setText, svg, uniqueId } from "../dom.js";
import { patchList, undoing } from "./drawing/painter.js";

/** How long an answer may take before the press is shown. Showing it costs a frame that the answer must wait for. */
const PRESS_MS = 70;

const hexagonAt = (x, y, a, b) => `M${x} ${y - b}l${a} ${b / 2}v${b}l${-a} ${b / 2}l${-a} ${-b / 2}v${-b}z`;
const rectangleAt = (x, y, a, b) => `M${x - a} ${y - b}h${2 * a}v${2 * b}h${-2 * a}z`;

export function createSpots(stage, scene, sprites) {
  const element = svg("g", { class: "pk-spots" });
  const preview = svg("g", { class: "pk-preview", "aria-hidden": "true" });
  const tip = h("div.pk-tip", { hidden: true, "aria-hidden": "true" });
  const keyHint = h("div.pk-key-hint", { hidden: true });
  const all = new Map();
  let cursor = null;
  /** A click leaves the cursor there unseen, so that the arrows start from it. Keys act there only under the pointer. */
  let seen = false;
  let pointed = null;
  let previewed = 0;

  function write(id, [x, y, w, height, label, clickable, words, picture, hexagon], old) {
    const element = old?.element ?? svg("path", { id: uniqueId(), "data-spot": id });
    const outline = (hexagon ? hexagonAt : rectangleAt)(x, y, w / 2, height / 2);
    if (old?.outline !== outline) element.setAttribute("d", outline);
    if (old?.clickable !== clickable) element.setAttribute("role", clickable ? "button" : "img");
    element.setAttribute("aria-label", label.includes(words) ? label : `${label}. ${words}`);
    return { id, element, outline, x, y, w, h: height, clickable, words, picture };
  }

  function showPreview(picture) {
    if (picture !== previewed) preview.replaceChildren(sprites.copy(picture));
    previewed = picture;
  }

  /** Show the tip and preview of a spot, or of none. */
  function point(id) {
    const spot = all.get(id);
    pointed = id;
    showPreview(spot?.picture ?? 0);
    if (tip.toggleAttribute("hidden", !spot?.words)) return;
    const [left, top, width, height] = scene.view;
    const across = (spot.x - left) / width;
    const below = (spot.y - top) / height < 0.3;
    setText(tip, spot.words);
    tip.style.left = `${100 * across}%`;
    tip.style.top = `${(100 * (spot.y + (below ? spot.h : -spot.h) / 2 - top)) / height}%`;
    tip.style.translate = `${-100 * across}% ${below ? "4px" : "calc(-100% - 4px)"}`;
  }

  function place(id, visible) {
    if (seen) all.get(cursor)?.element.classList.remove("pk-cursor");
    cursor = all.has(id) ? id : null;
    seen = visible && cursor !== null;
    if (!seen) return stage.removeAttribute("aria-activedescendant");
    all.get(id).element.classList.add("pk-cursor");
    stage.setAttribute("aria-activedescendant", all.get(id).element.id);
    point(id);
  }

  /** Move the cursor to the nearest spot that way, keeping to its row or column if it can. */
  function step(dx, dy) {
    const spots = [...all.values()];
    const from = all.get(cursor);
    if (!from) return place((spots.find((spot) => spot.clickable) ?? spots[0])?.id, true);
    const ahead = (spot) => (spot.x - from.x) * dx + (spot.y - from.y) * dy;
    const cost = (spot) => ahead(spot) + 4 * Math.abs((spot.x - from.x) * dy + (spot.y - from.y) * dx);
    const [next] = spots.filter((spot) => ahead(spot) > 0.01).sort((a, b) => cost(a) - cost(b));
    place((next ?? from).id, true);
  }

  return {
    element,
    preview,
    tip,
    point,
    place,
    step,
    showPreview,
    keyHint,
    /** Ring the spots that a hint points at, or name the key if nothing else plays its move. */
    single(pointer) {
      const ids = pointer?.spots ?? [];
      for (const spot of all.values()) spot.element.classList.toggle("pk-hinted", ids.includes(spot.id));
      keyHint.hidden = !pointer?.key;
      if (pointer?.key) keyHint.textContent = `Press ${pointer.key.toUpperCase()}`;
    },
    /** Show a spot as pressed until a promise is kept. */
    press(id, until) {
      const classes = all.get(id)?.element.classList;
      const timer = setTimeout(() => classes?.add("pk-pressed"), PRESS_MS);
      until.then(() => {
        clearTimeout(timer);
        classes?.toggle("pk-pressed", false);
      });
    },
    undoing: (changes) => undoing(element, all, changes),
    cursor: () => (seen || pointed === cursor ? cursor : null),
    showCursor: () => place(cursor, true),
    named: (id) => all.get(id),
    at: (target) => all.get(target?.dataset?.spot),
    clear() {
      all.clear();
      seen = false;
      element.replaceChildren();
      stage.removeAttribute("aria-activedescendant");
      previewed = null;
    },
    patch(changes) {
      patchList(element, all, changes, write);
      if (!all.has(cursor)) place(null);
      if (pointed !== null || previewed === null) point(pointed);
    },
  };
}
