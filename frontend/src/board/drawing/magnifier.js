// A board with no camera, whose squares are too small for a finger, can be enlarged. Its frame then scrolls.

import { h, iconButton } from "../../dom.js";
import { byTouch, FINGER } from "./camera.js";

/** Squares of this many pixels are near enough. */
const ENOUGH = 40;
const LENS = "M10.5 4.5a6 6 0 1 0 .01 0M15 15l5 5M8 10.5h5";

const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

export function createMagnifier({ frame, stage, scene, spots, signal }) {
  let wanted = false;
  const magnified = () => "magnified" in frame.dataset;
  const button = iconButton("Larger squares", LENS, () => {
    wanted = !wanted;
    review();
    stage.focus({ preventScroll: true });
  });
  button.classList.add("pk-quiet");
  button.hidden = true;
  frame.style.setProperty("--pk-finger", `${FINGER}px`);

  const advice = h("p.pk-drag-advice", { role: "status", hidden: true }, "Drag to see the rest");
  let advised = false;
  frame.addEventListener("pointerdown", () => advice.toggleAttribute("hidden", true));

  /** The boxes of the spots that a hint points at, or else of those that can be clicked, or else of all. */
  function wantedBoxes() {
    const found = [".pk-hinted", '[role="button"]', "path"].map((kind) =>
      spots.element.querySelectorAll(kind),
    );
    return [...(found.find((list) => list.length) ?? [])].map((each) => each.getBoundingClientRect());
  }

  /** Bring those spots to the middle. Unless `always`, leave a view that shows as much of them as it need. */
  function centre(always) {
    const boxes = magnified() ? wantedBoxes() : [];
    if (!boxes.length) return;
    const view = frame.getBoundingClientRect();
    function shift(start, end) {
      const inView = (box) => box[start] >= view[start] - 1 && box[end] <= view[end] + 1;
      const first = Math.min(...boxes.map((box) => box[start]));
      const last = Math.max(...boxes.map((box) => box[end]));
      const fits = last - first <= view[end] - view[start];
      if (!always && (fits ? boxes.every(inView) : boxes.some(inView))) return 0;
      const middle = fits ? first + last : median(boxes.map((box) => box[start] + box[end]));
      return (middle - view[start] - view[end]) / 2;
    }
    frame.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }

  let room = { width: 0, height: 0 };
  function review() {
    const [, , across, down] = scene.view;
    const small = room.width > 0 && Math.min(room.width / across, room.height / down) < ENOUGH;
    // A brush takes the drags that would scroll.
    button.hidden = !((small || wanted) && byTouch()) || Boolean(scene.camera || scene.brush);
    const [was, now] = [magnified(), wanted && !button.hidden];
    frame.toggleAttribute("data-magnified", now);
    button.ariaPressed = String(now);
    button.querySelector("path").setAttribute("d", now ? LENS : `${LENS}M10.5 8v5`);
    if (now === was) return;
    advice.hidden = advised || !now;
    advised = true;
    centre(true);
  }

  const sizes = new ResizeObserver(() => {
    room = frame.getBoundingClientRect();
    requestAnimationFrame(() => {
      review();
      centre(true);
    });
  });
  sizes.observe(frame);
  signal.addEventListener("abort", () => sizes.disconnect());
  return {
    button,
    advice,
    show({ set: changed, spots: respotted }) {
      if (changed.view || "camera" in changed || "brush" in changed) review();
      if (changed.revision) advice.hidden = true;
      if (respotted || "pointer" in changed) centre(Boolean(changed.pointer?.spots?.length));
    },
  };
}
