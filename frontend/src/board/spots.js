// The named places of the board: which has the keyboard's cursor, which is pointed at, and which is pressed.

import { render } from "preact";
import { uniqueId } from "../dom.js";
import { Stage } from "./drawing/stage.js";

/** How long an answer may take before the press is shown. Showing it costs a frame that the answer must wait for. */
const PRESS_MS = 70;

export function createSpots(stage, scene) {
  const prefix = uniqueId();
  /** A click leaves the cursor there unseen, so that the arrows start from it. Keys act there only under the pointer. */
  const now = { cursor: null, seen: false, pointed: null, pressed: null, offered: 0 };

  function draw(changes = {}) {
    Object.assign(now, changes);
    if (!scene.spots.has(now.cursor)) Object.assign(now, { cursor: null, seen: false });
    const cursorId = `${prefix}-${encodeURIComponent(now.cursor)}`;
    render(<Stage {...now} scene={scene} cursor={now.seen ? now.cursor : null} cursorId={cursorId} />, stage);
    if (now.seen) stage.setAttribute("aria-activedescendant", cursorId);
    else stage.removeAttribute("aria-activedescendant");
  }
  draw();

  const showCursor = (id = now.cursor) => draw({ cursor: id, seen: true, pointed: id, offered: 0 });

  /** Move the cursor to the nearest spot that way, keeping to its row or column if it can. */
  function step(dx, dy) {
    const spots = [...scene.spots.values()];
    const from = scene.spots.get(now.cursor);
    if (!from) return showCursor((spots.find((spot) => spot.clickable) ?? spots[0])?.id);
    const ahead = (spot) => (spot.x - from.x) * dx + (spot.y - from.y) * dy;
    const cost = (spot) => ahead(spot) + 4 * Math.abs((spot.x - from.x) * dy + (spot.y - from.y) * dx);
    const [next] = spots.filter((spot) => ahead(spot) > 0.01).sort((a, b) => cost(a) - cost(b));
    showCursor((next ?? from).id);
  }

  return {
    draw,
    step,
    showCursor,
    /** Show the tip and preview of a spot, or of none. */
    point: (id) => id === now.pointed || draw({ pointed: id, offered: 0 }),
    /** Show a button's preview. */
    showPreview: (sprite) => draw({ offered: sprite }),
    leaveCursor: (id) => draw({ cursor: id, seen: false }),
    /** Show a spot as pressed until a promise is kept. */
    async press(id, until) {
      const timer = setTimeout(draw, PRESS_MS, { pressed: id });
      await until;
      clearTimeout(timer);
      if (now.pressed === id) draw({ pressed: null });
    },
    cursor: () => (now.seen || now.pointed === now.cursor ? now.cursor : null),
    at: (target) => scene.spots.get(target?.dataset?.spot),
  };
}
