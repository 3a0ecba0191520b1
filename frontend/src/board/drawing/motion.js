// Animation leads up to a picture that is already in place, so it can be cut short at any moment.

import { svg } from "../../dom.js";
import { poseOf, styleOf } from "./painter.js";

const GLIDE_SECONDS = 0.16;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export function createMotion({ stage, scene, pieces, effects, sprites }) {
  const running = new Set();
  /** The `poses` of the pictures that are being dragged, and how far they have been taken. */
  let carried = null;

  /** A dragged piece goes on from where it was dropped, and not from where it was lifted. */
  function fromTheDrop(frames, rest) {
    const [[time, first], ...later] = frames;
    const { x, y } = { ...rest, ...first };
    if (!carried?.poses.some((pose) => pose.x === x && pose.y === y)) return frames;
    if (x === rest.x && y === rest.y) return frames;
    return [[time, { ...first, x: x + carried.dx, y: y + carried.dy }], ...later];
  }

  function run(element, rest, frames, fill) {
    const start = frames[0][0];
    const seconds = Math.max(frames.at(-1)[0] - start, 0.001);
    let pose = rest;
    const keyframes = frames.map(([time, values]) => {
      pose = { ...pose, ...values };
      return { ...styleOf(pose), offset: (time - start) / seconds, easing: "ease-in-out" };
    });
    const animation = element.animate(keyframes, { delay: start * 1000, duration: seconds * 1000, fill });
    running.add(animation);
    // While this is set, a canvas board shows its pieces here instead.
    stage.dataset.moving = "";
    animation.onfinish = () => {
      running.delete(animation);
      if (element.parentNode === effects) element.remove();
      if (!running.size) delete stage.dataset.moving;
    };
  }

  function finish() {
    for (const animation of running) animation.cancel();
    running.clear();
    effects.replaceChildren();
    delete stage.dataset.moving;
  }

  const wanted = () => scene.animation && !reduced.matches;

  function play(motion, moved) {
    if (!wanted()) return;
    const planned = new Map(Object.entries(motion.items));
    for (const [id, from] of moved) {
      const to = pieces.items.get(id).pose;
      if (!planned.has(id) && (from.x !== to.x || from.y !== to.y)) {
        planned.set(id, [
          [0, from],
          [GLIDE_SECONDS, to],
        ]);
      }
    }
    for (const [id, frames] of planned) {
      const item = pieces.items.get(id);
      if (item) run(item.element, item.pose, fromTheDrop(frames, item.pose), "backwards");
    }
    for (const [row, frames] of motion.effects) {
      const element = svg("g", { opacity: 0, "aria-hidden": "true" }, sprites.copy(row[0]));
      effects.append(element);
      run(element, poseOf(row), frames, "none");
    }
  }

  return { play, finish, clear: finish, wanted, carry: (now) => (carried = now) };
}
