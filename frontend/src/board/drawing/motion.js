// Animation leads up to a picture that is already in place, so it can be cut short at any moment.

import { pieceIn, styleOf } from "./painter.js";
import { itemOf } from "./picture.js";

const GLIDE_SECONDS = 0.16;

export function createMotion({ stage, scene }) {
  const effects = stage.querySelector(".pk-effects");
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

  /** A piece with no motion of its own glides from where it was `before`. */
  function play({ items, effects: passing }, before) {
    for (const to of scene.pieces.values()) {
      const from = before.get(to.id) ?? to;
      const glide = (from.x !== to.x || from.y !== to.y) && [
        [0, from],
        [GLIDE_SECONDS, to],
      ];
      const frames = Object.hasOwn(items, to.id) ? items[to.id] : glide;
      if (frames) run(pieceIn(stage, to.id), to, fromTheDrop(frames, to), "backwards");
    }
    for (const [row, frames] of passing) {
      effects.insertAdjacentHTML("beforeend", `<g opacity="0">${scene.sprites[row[0]] ?? ""}</g>`);
      run(effects.lastChild, itemOf(row), frames, "none");
    }
  }

  return { play, finish, carry: (now) => (carried = now) };
}
