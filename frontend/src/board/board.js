// The live board. This layer owns input, focus, ARIA, sound, the clock, pan and zoom for both painters.

import { h, setText, svg, uniqueId } from "../dom.js";
import { createClock } from "./clock.js";
import { createCamera } from "./drawing/camera.js";
import { createCanvases } from "./drawing/canvases.js";
import { createMagnifier } from "./drawing/magnifier.js";
import { createMotion } from "./drawing/motion.js";
import { createLayer, createSprites } from "./drawing/painter.js";
import { createHud } from "./hud.js";
import { createAhead } from "./input/ahead.js";
import { watchDoubleClicks } from "./input/double_click.js";
import { takesSwipes } from "./input/gestures.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { createMarks } from "./overlays/marks.js";
import { createTour } from "./overlays/tour.js";
import { createWhy } from "./overlays/why.js";
import { playTones } from "./sound.js";
import { createSpots } from "./spots.js";

const BY_TOUCH = "By touch, a tap is a click, and a long press is a right click.";

/** By a workbench's root: the `marks` and the `tour` that a pane may lay over its board. */
export const overlays = new WeakMap();

export function createBoard({ model, root, link, signal }) {
  /** All that the kernel has set: view, status, keys, revision and so on. */
  const scene = { keys: [], handles: {}, view: [0, 0, 1, 1] };
  function send(verb, values) {
    const half = secondHalf(verb);
    const once = ([group, label]) => group === values.group && label === values.label;
    if (verb === "button" && "again" in half && scene.once.some(once)) return Promise.resolve();
    return ahead.send(verb, { ...values, ...half });
  }
  const sprites = createSprites();
  const ground = createLayer(sprites);
  const pieces = createLayer(sprites);
  const effects = svg("g");
  const help = h("p.pk-help", { id: uniqueId() });
  const stage = h("div.pk-stage", {
    tabindex: 0,
    role: "application",
    "aria-roledescription": "game board",
    "aria-label": "Game board",
    "aria-describedby": help.id,
  });
  const spots = createSpots(stage, scene, sprites);
  const sheets = [
    svg("svg", { class: "pk-ground", "aria-hidden": "true" }, ground.element),
    svg("svg", { class: "pk-pieces", "aria-hidden": "true" }, pieces.element),
    svg("svg", { class: "pk-front", role: "none" }, spots.preview, effects, spots.element),
  ];
  const world = h("div.pk-world", {}, sheets);
  const canvases = createCanvases({ model, root, stage, world, send, signal });
  const camera = createCamera({ stage, world, scene, send, link, signal });
  const motion = createMotion({ stage, scene, pieces, effects, sprites });
  const clock = createClock({ stage, send, signal });
  const hud = createHud({ scene, sprites, spots, send, signal });
  const why = createWhy({ scene, send });
  const marks = createMarks({ spots, hud });
  const layers = { ground, pieces, spots };
  const ahead = createAhead({ stage, scene, link, sprites, layers, show, settle: marks.settle });
  const secondHalf = watchDoubleClicks({ root, stage, scene });
  sheets.at(-1).append(marks.element);
  stage.append(world, spots.tip, spots.keyHint);
  listenToPointer({ stage, scene, spots, camera, pieces, motion, send });
  listenToKeys({ root, stage, scene, spots, camera, send, link, why, signal });

  const frame = h("div.pk-frame", {}, stage, camera.controls);
  const magnifier = createMagnifier({ frame, stage, scene, spots, signal });
  const element = h(
    "div.pk-board",
    {},
    hud.above,
    why.element,
    clock.element,
    frame,
    magnifier.advice,
    hud.buttons,
  );
  overlays.set(root, { marks, tour: createTour(element) });

  function show(patch) {
    if (patch.full) for (const part of [sprites, ground, pieces, spots, motion, hud]) part.clear();
    sprites.learn(patch.sprites);
    const before = scene.view;
    const changed = patch.set;
    Object.assign(scene, changed);
    if (changed.view) showView(before, patch);
    if (changed.paper) stage.style.background = scene.paper;
    if (changed.name) stage.ariaLabel = `${scene.name} board`;
    if ("help" in changed) setText(help, scene.help);
    if ("camera" in changed || "brush" in changed) {
      camera.controls.hidden = !scene.camera;
      stage.style.touchAction = scene.camera || scene.brush ? "none" : "";
    }
    if (changed.keys || changed.handles)
      stage.toggleAttribute(
        "data-gestures",
        takesSwipes(scene.keys) || Object.keys(scene.handles).length > 0,
      );
    if ("beat" in changed || "tells_beats" in changed) why.show();
    if ("canvas" in changed) canvases.show(scene.canvas);
    if (patch.full) canvases.repaint();
    if (changed.revision) {
      motion.finish();
      stage.dataset.revision = scene.revision;
    }
    if (patch.ground) ground.patch(patch.ground);
    const moved = patch.pieces ? pieces.patch(patch.pieces) : [];
    if (patch.spots) spots.patch(patch.spots);
    if ("pointer" in changed) spots.single(scene.pointer);
    if (patch.motion) motion.play(patch.motion, moved);
    if (patch.tones?.length) playTones(patch.tones, stage);
    if ("clock" in changed) clock.set(scene.clock);
    magnifier.show(patch);
    hud.show(changed);
    marks.draw();
  }

  function showView(before, patch) {
    const [, , width, height] = scene.view;
    for (const sheet of sheets) sheet.setAttribute("viewBox", scene.view.join(" "));
    root.style.setProperty("--pk-aspect", width / height);
    root.style.setProperty("--pk-squares", scene.camera ? 99 : width);
    camera.settle(before, Boolean(patch.motion) && motion.wanted());
  }

  return {
    element,
    log: hud.log,
    magnifier: magnifier.button,
    guide: h("div.pk-guide", {}, h("p.pk-by-touch", {}, BY_TOUCH), help, hud.tables),
    show: ahead.answer,
    resized: canvases.measure,
    focus: () => stage.focus({ preventScroll: true }),
  };
}
