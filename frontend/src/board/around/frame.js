// A board with no camera, whose squares are too small for a finger, can be enlarged. Its frame then scrolls.

import { useLayoutEffect, useState } from "preact/hooks";
import { IconButton, Slot } from "../../panes/parts.js";
import { byTouch, FINGER } from "../drawing/camera.js";
import { useResize } from "./resize.js";

/** Squares of this many pixels are near enough. */
const ENOUGH = 40;
const LENS = "M10.5 4.5a6 6 0 1 0 .01 0M15 15l5 5M8 10.5h5";

const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

/**
 * Bring to the middle the spots that a hint points at, or else those that can be clicked, or else all.
 * Unless `always`, leave a view that shows as much of them as it need.
 */
function centre(frame, always) {
  if (!("magnified" in frame.dataset)) return;
  const found = [".pk-hinted", '[role="button"]', "path"].map((kind) =>
    frame.querySelectorAll(`.pk-spots ${kind}`),
  );
  const boxes = [...(found.find((list) => list.length) ?? [])].map((each) => each.getBoundingClientRect());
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
  if (boxes.length) frame.scrollBy(shift("left", "right"), shift("top", "bottom"));
}

export function Frame({ scene, stage, camera }) {
  const [room, setRoom] = useState({ width: 0, height: 0 });
  const [wanted, setWanted] = useState(false);
  /** The revision at which the board was first enlarged, until it is pressed. */
  const [advisedAt, advise] = useState(undefined);
  const frame = useResize((element) => setRoom(element.getBoundingClientRect()));
  const small = room.width > 0 && Math.min(room.width / scene.view[2], room.height / scene.view[3]) < ENOUGH;
  // A brush takes the drags that would scroll.
  const offered = (small || wanted) && byTouch() && !scene.camera && !scene.brush;
  const magnified = wanted && offered;
  useLayoutEffect(() => frame.current.prepend(stage), []);
  useLayoutEffect(() => centre(frame.current, true), [magnified, room, scene.pointer?.spots.join() || ""]);
  useLayoutEffect(() => centre(frame.current, false), [scene.spots]);

  function toggle() {
    setWanted(!wanted);
    advise(advisedAt === undefined ? scene.revision : null);
    stage.focus({ preventScroll: true });
  }
  const lens = { label: "Larger squares", path: magnified ? LENS : `${LENS}M10.5 8v5`, onClick: toggle };
  return (
    <>
      <div
        ref={frame}
        class="pk-frame"
        style={{ "--pk-finger": `${FINGER}px` }}
        data-magnified={magnified ? "" : null}
        onPointerDown={() => magnified && advise(null)}
      >
        <camera.Controls />
      </div>
      <p class="pk-drag-advice" role="status" hidden={!magnified || advisedAt !== scene.revision}>
        Drag to see the rest
      </p>
      <Slot name="header">
        <IconButton class="pk-quiet" hidden={!offered} aria-pressed={magnified} {...lens} />
      </Slot>
    </>
  );
}
