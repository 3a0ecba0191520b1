// Mouse, pen and touch. A click carries the revision of the picture that it was pressed on.

import { carry, swipeOf } from "./gestures.js";

const DRAG_PIXELS = 6;
const BRUSH_PIXELS = 3;
const LONG_PRESS_MS = 450;

export function listenToPointer({ stage, scene, spots, camera, motion, send }) {
  const fingers = new Map();
  /** The press under way. Once `spent`, its release is no click. */
  let press = null;

  function click(spot, button, event) {
    if (!spot) return;
    const values = { revision: press?.revision ?? scene.revision, spot: spot.id, button };
    if (button === "right") {
      const box = event.target.getBoundingClientRect();
      values.across = (event.clientX - box.left) / box.width;
    }
    if (press?.brushed?.size) values.stroke = true;
    send("click", values);
    spots.leaveCursor(spot.id);
  }

  function spotAt(x, y) {
    const target = stage.getRootNode().elementFromPoint(x, y);
    return stage.contains(target) ? spots.at(target) : undefined;
  }

  /** Lift the piece that the press began on, and keep it under the pointer. */
  function drag(event) {
    if (!press.carried) {
      spend();
      stage.setPointerCapture(event.pointerId);
      press.carried = carry({ stage, scene, motion, ids: scene.handles[press.spot.id], start: press.start });
      send("grab", { revision: press.revision, spot: press.spot.id });
    }
    press.carried.follow(event);
  }

  /** The end of a drag or of a swipe. One that the browser took over plays nothing. */
  function release(event) {
    const lifted = event.type === "pointerup";
    if (press.carried) {
      const spot = (lifted && spotAt(event.clientX, event.clientY)?.id) || null;
      send("drop", { revision: press.revision, spot }).then(press.carried.putDown);
      press.carried = press.spot = null;
    } else if (lifted && !press.spent && event.pointerType === "touch") {
      const name = swipeOf(press.start, event, scene.keys);
      if (!name) return;
      spend();
      send("key", { revision: scene.revision, names: [name] });
    }
  }

  /** Click each spot on the way from where the brush last was. A fast drag has few events, far apart. */
  function brush(event) {
    const from = press.last ?? event;
    const [dx, dy] = [event.clientX - from.clientX, event.clientY - from.clientY];
    const steps = Math.ceil(Math.hypot(dx, dy) / BRUSH_PIXELS) || 1;
    press.last = event;
    for (let step = 1; step <= steps; step++) {
      const at = [from.clientX + (dx * step) / steps, from.clientY + (dy * step) / steps];
      const spot = spotAt(...at);
      if (!spot || press.brushed.has(spot.id)) continue;
      click(spot, "click", event);
      if (scene.retraces) press.brushed.clear();
      press.brushed.add(spot.id);
    }
  }

  function spend() {
    clearTimeout(press.timer);
    press.spent = true;
  }

  stage.addEventListener("pointerdown", (event) => {
    stage.focus({ preventScroll: true });
    fingers.set(event.pointerId, event);
    if (fingers.size > 1 && press) return spend();
    const spot = spots.at(event.target);
    press = { revision: scene.revision, start: event, spot, spent: false, brushed: null, timer: 0 };
    if (event.button === 2 || (event.button === 0 && event.ctrlKey)) {
      spend();
      click(spot, "right", event);
    } else if (event.button === 1 || event.altKey) {
      spend();
      click(spot, "middle", event);
    } else if (scene.brush && spot?.clickable) {
      spend();
      press.brushed = new Set();
      brush(event);
    } else if (event.pointerType === "touch") {
      spots.point(spot?.id ?? null);
      press.timer = setTimeout(() => {
        spend();
        click(spot, "right", event);
      }, LONG_PRESS_MS);
    }
  });

  stage.addEventListener("pointermove", (event) => {
    const last = event.buttons ? fingers.get(event.pointerId) : null;
    if (!last || !press) return spots.point(spots.at(event.target)?.id ?? null);
    if (press.brushed && fingers.size === 1)
      return [...(event.getCoalescedEvents?.() ?? []), event].forEach(brush);
    const far =
      Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) > DRAG_PIXELS;
    if (far) clearTimeout(press.timer);
    if (press.carried || (far && !press.spent && scene.handles[press.spot?.id])) return drag(event);
    if (!scene.camera || !(far || press.dragged)) return;
    spend();
    press.dragged = true;
    stage.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    const other = [...fingers.values()].find((finger) => finger.pointerId !== event.pointerId);
    const gap = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
    if (other) camera.zoom(gap(last) / gap(event), other);
    else camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
  });

  for (const name of ["pointerup", "pointercancel", "pointerleave"]) {
    stage.addEventListener(name, (event) => {
      if (press?.start.pointerId === event.pointerId) release(event);
      fingers.delete(event.pointerId);
      clearTimeout(press?.timer);
      if (name === "pointerleave" || event.pointerType === "touch") spots.point(null);
    });
  }

  stage.addEventListener("click", (event) => {
    // A screen reader's click comes with no press.
    if (event.detail === 0) press = null;
    if (!press?.spent) click(spots.at(event.target), "click", event);
    press = null;
  });

  for (const name of ["contextmenu", "auxclick", "mousedown", "dblclick"]) {
    stage.addEventListener(name, (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }

  // The wheel scrolls the notebook until the board is in use.
  const wheel = (event) => {
    if (!scene.camera || !(event.ctrlKey || stage.getRootNode().activeElement === stage)) return;
    event.preventDefault();
    camera.zoom(Math.exp(Math.max(-0.4, Math.min(0.4, event.deltaY / 400))), event);
  };
  stage.addEventListener("wheel", wheel, { passive: false });
}
