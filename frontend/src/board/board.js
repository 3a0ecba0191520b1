// The live board. This layer owns input, focus, ARIA, sound, the clock, pan and zoom for both painters.

import { render } from "preact";
import { h, uniqueId } from "../dom.js";
import { Bench } from "../panes/parts.js";
import { Buttons } from "./around/buttons.js";
import { Clock } from "./around/clock.js";
import { Figures } from "./around/figures.js";
import { Frame } from "./around/frame.js";
import { Why } from "./around/why.js";
import { Guide, Log } from "./around/words.js";
import { createCamera } from "./drawing/camera.js";
import { createCanvases } from "./drawing/canvases.js";
import { createMotion } from "./drawing/motion.js";
import { BLANK, patched } from "./drawing/picture.js";
import { createAhead } from "./input/ahead.js";
import { watchDoubleClicks } from "./input/double_click.js";
import { takesSwipes } from "./input/gestures.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { marksOf } from "./overlays/marks.js";
import { Tour } from "./overlays/tour.js";
import { playTones } from "./sound.js";
import { createSpots } from "./spots.js";

const REDUCED = matchMedia("(prefers-reduced-motion: reduce)");

/** By a workbench's root: the `marks` and the `tour` that a pane may lay over its board. */
export const overlays = new WeakMap();

export function createBoard({ model, root, slots, link, signal }) {
  /** @type {any} The picture that is shown, whether it is only `guessed`, and its `marks`. */
  const scene = { ...BLANK };
  const laid = { marks: null, tour: null };
  function send(verb, values) {
    const half = secondHalf(verb);
    const once = ([group, label]) => group === values.group && label === values.label;
    if (verb === "button" && "again" in half && scene.once.some(once)) return Promise.resolve();
    return ahead.send(verb, { ...values, ...half });
  }
  const helpId = uniqueId();
  const stage = h("div.pk-stage", {
    tabindex: 0,
    role: "application",
    "aria-roledescription": "game board",
    "aria-describedby": helpId,
  });
  const spots = createSpots(stage, scene);
  const element = h("div.pk-board");
  const log = h("div.pk-log", { role: "log", "aria-label": "What just happened" });
  const parts = { model, root, slots, link, signal, scene, send, stage, spots };
  const [canvases, camera, motion] = [createCanvases(parts), createCamera(parts), createMotion(parts)];
  const ahead = createAhead({ ...parts, show });
  const secondHalf = watchDoubleClicks(parts);
  listenToPointer({ ...parts, camera, motion });
  listenToKeys({ ...parts, camera });
  draw();

  function draw() {
    // The session's marks are for the position before a guess.
    scene.marks = scene.guessed ? null : laid.marks;
    spots.draw();
    render(
      <Bench.Provider value={parts}>
        <div class={laid.tour ? "pk-slot pk-beneath" : "pk-slot"}>
          <Figures key={`figures of ${scene.name}`} scene={scene} />
          <Why {...parts} />
          <Frame {...parts} camera={camera} />
          <Buttons key={`buttons of ${scene.name}`} {...parts} />
        </div>
        <Clock {...parts} />
        <Guide scene={scene} helpId={helpId} />
        {laid.tour && <Tour {...laid.tour} />}
      </Bench.Provider>,
      element,
    );
    render(<Log scene={scene} element={log} />, log);
  }

  function show(picture, { full = false, guessed = false, motion: moves = null, tones = null }) {
    const before = { ...scene };
    Object.assign(scene, picture, { guessed });
    const changed = (...names) => names.some((name) => String(scene[name]) !== String(before[name]));
    const animated = moves && scene.animation && !REDUCED.matches;
    if (full || changed("revision")) motion.finish();
    stage.dataset.revision = scene.revision;
    stage.ariaLabel = `${scene.name} board`;
    stage.style.background = scene.paper;
    stage.style.touchAction = scene.camera || scene.brush ? "none" : "";
    stage.toggleAttribute("data-gestures", takesSwipes(scene.keys) || Object.keys(scene.handles).length > 0);
    root.style.setProperty("--pk-aspect", scene.view[2] / scene.view[3]);
    root.style.setProperty("--pk-squares", scene.camera ? 99 : scene.view[2]);
    if (changed("view", "camera")) camera.settle(before.view, animated);
    canvases.show(scene.canvas, full);
    draw();
    if (animated) motion.play(moves, before.pieces);
    if (tones?.length) playTones(tones, stage);
  }

  function lay(changes) {
    Object.assign(laid, changes);
    draw();
  }
  function tour(frame, bar) {
    if (!frame) laid.tour?.bar.remove();
    lay({ tour: frame && { picture: patched(null, frame), bar } });
  }
  overlays.set(root, {
    marks: { set: (marks) => lay({ marks: marks && marksOf(marks) }) },
    tour: { show: tour, hide: () => tour(null) },
  });

  const focus = () => stage.focus({ preventScroll: true });
  return { element, log, focus, show: ahead.answer, offer: ahead.offer, resized: canvases.measure };
}
