// The geometry of a swipe and of a dragged piece. What either means is for the session to say.

import { pieceIn } from "../drawing/painter.js";

const SWIPE_PIXELS = 24;
/** Clockwise from east. */
const SWIPES = ["e", "se", "s", "sw", "w", "nw", "n", "ne"].map((way) => `swipe${way}`);
/** The cosine of the widest angle between a swipe and the way that it is taken for. */
const NEAR_ENOUGH = 0.6;

export const takesSwipes = (keys) => SWIPES.some((name) => keys.includes(name));

/** The name of the bound swipe that is nearest to a finger's travel, if there is one. */
export function swipeOf(start, end, keys) {
  const [dx, dy] = [end.clientX - start.clientX, end.clientY - start.clientY];
  if (Math.hypot(dx, dy) < SWIPE_PIXELS) return undefined;
  const nearness = (name) => Math.cos(Math.atan2(dy, dx) - (SWIPES.indexOf(name) * Math.PI) / 4);
  const near = SWIPES.filter((name) => keys.includes(name) && nearness(name) > NEAR_ENOUGH);
  return near.sort((a, b) => nearness(b) - nearness(a))[0];
}

/** Have the pictures with these ids follow the pointer, until `putDown`. */
export function carry({ stage, scene, motion, ids, start }) {
  const poses = ids.map((id) => scene.pieces.get(id)).filter(Boolean);
  const elements = poses.map(({ id }) => pieceIn(stage, id));
  const squaresAPixel = scene.view[2] / stage.clientWidth;
  const shift = (to) => {
    for (const element of elements) element.style.translate = to;
  };
  stage.dataset.carrying = "";
  return {
    follow({ clientX, clientY }) {
      const [dx, dy] = [(clientX - start.clientX) * squaresAPixel, (clientY - start.clientY) * squaresAPixel];
      shift(`${dx}px ${dy}px`);
      motion.carry({ poses, dx, dy });
    },
    putDown() {
      shift("");
      motion.carry(null);
      delete stage.dataset.carrying;
    },
  };
}
