// Pan and zoom. The picture at hand is shifted at once, until the kernel has drawn the new view.

import { latestOnly } from "../../dom.js";
import { IconButton } from "../../panes/parts.js";

const CORNERS = "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4";
const SIGHTS = "M12 3v4M12 17v4M3 12h4M17 12h4M12 8a4 4 0 1 0 .01 0";
const SPANS = [5, 2000];
/** The side of a square that is fit for a finger, in pixels. */
export const FINGER = 44;
const COARSE = matchMedia("(pointer: coarse)");
export const byTouch = () => COARSE.matches;

export function createCamera({ stage, scene, send, link }) {
  const world = stage.querySelector(".pk-world");
  /** The view that the player has asked for and the kernel has not yet drawn. */
  let wanted = null;
  /** Whether the player has picked a zoom. Until then, a touch screen closes in as far as a finger needs. */
  let picked = false;
  /** The span that it closed in from, and the span that it asked for. */
  let closed = null;
  let pixels = 0;

  /** The transform that makes the drawn view look like another. */
  function lookingLike([left, top, width, height]) {
    const [x, y, drawn] = scene.view;
    return `translate(${(100 * (x - left)) / width}%, ${(100 * (y - top)) / height}%) scale(${drawn / width})`;
  }

  const shift = () => (world.style.transform = wanted ? lookingLike(wanted) : "");

  const ask = latestOnly(async (view) => {
    await send("look", { x: view[0] + view[2] / 2, y: view[1] + view[3] / 2, span: view[2] });
    if (wanted === view) wanted = null;
    shift();
  });

  function want(view) {
    wanted = view;
    shift();
    ask(view);
  }

  function pan(dx, dy) {
    const [left, top, width, height] = wanted ?? scene.view;
    const unit = width / stage.clientWidth;
    want([left - dx * unit, top - dy * unit, width, height]);
  }

  function closeIn() {
    if (picked || !scene.camera || !pixels || !byTouch() || link.watching) return;
    const [left, top, width, height] = wanted ?? scene.view;
    const near = (span) => Math.abs(span - width) < 0.01;
    const from = closed && near(closed.to) ? closed.from : width;
    // No more than twice as close, since a game's unit need not be a square to press.
    const to = Math.min(from, Math.max(pixels / FINGER, from / 2, SPANS[0]));
    // A session that would not look closer is not asked again.
    if (near(to) || (closed?.to === to && closed.refused)) return;
    closed = { from, to, refused: true };
    const tall = (height * to) / width;
    want([left + (width - to) / 2, top + (height - tall) / 2, to, tall]);
  }
  new ResizeObserver(([{ contentRect }]) => {
    pixels = contentRect.width;
    closeIn();
  }).observe(stage);

  /** Widen the view by a factor, about a pointer or else the centre. */
  function zoom(factor, pointer) {
    picked = true;
    const [left, top, width, height] = wanted ?? scene.view;
    const by = Math.max(SPANS[0], Math.min(SPANS[1], width * factor)) / width;
    const box = stage.getBoundingClientRect();
    const across = pointer ? (pointer.clientX - box.left) / box.width : 0.5;
    const down = pointer ? (pointer.clientY - box.top) / box.height : 0.5;
    want([left + width * across * (1 - by), top + height * down * (1 - by), width * by, height * by]);
  }

  /** The kernel drew a new view: slide to it if it followed the player there. */
  function settle(before, animated) {
    if (closed && Math.abs(closed.to - scene.view[2]) < 0.01) closed.refused = false;
    closeIn();
    shift();
    if (!animated || wanted || !scene.camera) return;
    world.animate([{ transform: lookingLike(before) }, { transform: "none" }], {
      duration: 220,
      easing: "ease-out",
    });
  }

  function look(fit) {
    picked = fit;
    send("look", { fit });
  }

  const Controls = () => (
    <div class="pk-camera" hidden={!scene.camera}>
      <IconButton label="Zoom in" path="M12 6v12M6 12h12" onClick={() => zoom(0.8)} />
      <IconButton label="Zoom out" path="M6 12h12" onClick={() => zoom(1.25)} />
      <IconButton label="Fit the whole map" path={CORNERS} onClick={() => look(true)} />
      <IconButton label="Back to the player" path={SIGHTS} onClick={() => look(false)} />
    </div>
  );
  return { Controls, pan, zoom, settle };
}
