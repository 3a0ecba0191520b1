// All that is on the stage: the ground, the pieces, and in front of them the spots with their marks and tips.

import { useMemo } from "preact/hooks";
import { Mark } from "../overlays/marks.js";
import { holding, Layer } from "./painter.js";

/** A mark's width, in squares. */
const MARK = 0.5;

const hexagonAt = (x, y, a, b) => `M${x} ${y - b}l${a} ${b / 2}v${b}l${-a} ${b / 2}l${-a} ${-b / 2}v${-b}z`;
const rectangleAt = (x, y, a, b) => `M${x - a} ${y - b}h${2 * a}v${2 * b}h${-2 * a}z`;

function Spots({ spots, pointer, marks, cursor, cursorId, pressed }) {
  function path({ id, x, y, w, h, label, clickable, words, hexagon }) {
    const states = [
      id === cursor && "pk-cursor",
      id === pressed && "pk-pressed",
      pointer?.spots.includes(id) && "pk-hinted",
    ];
    return (
      <path
        key={id}
        id={id === cursor ? cursorId : null}
        class={states.filter(Boolean).join(" ") || null}
        data-spot={id}
        d={(hexagon ? hexagonAt : rectangleAt)(x, y, w / 2, h / 2)}
        role={clickable ? "button" : "img"}
        aria-label={label.includes(words) ? label : `${label}. ${words}`}
        aria-description={marks?.spots.get(id)?.words}
      />
    );
  }
  function mark({ id, x, y, w, h }) {
    const [kind, size] = [marks.spots.get(id)?.kind, Math.min(MARK, 0.8 * w, 0.8 * h)];
    return kind && <Mark kind={kind} x={x + w / 2 - size} y={y - h / 2} width={size} height={size} />;
  }
  const drawn = (all = [...spots.values()]) => [
    <g class="pk-spots">{all.map(path)}</g>,
    marks && all.map(mark),
  ];
  return useMemo(drawn, [spots, pointer, marks, cursor, pressed]);
}

function Tip({ spot, view: [left, top, width, height] }) {
  const across = (spot.x - left) / width;
  const below = (spot.y - top) / height < 0.3;
  const style = {
    left: `${100 * across}%`,
    top: `${(100 * (spot.y + (below ? spot.h : -spot.h) / 2 - top)) / height}%`,
    translate: `${-100 * across}% ${below ? "4px" : "calc(-100% - 4px)"}`,
  };
  return (
    <div class="pk-tip" aria-hidden="true" style={style}>
      {spot.words}
    </div>
  );
}

/** `pointed` is the spot under the pointer, and `offered` the preview of a button that is. */
export function Stage({ scene, pointed, offered, ...states }) {
  const [viewBox, spot] = [scene.view.join(" "), scene.spots.get(pointed)];
  return (
    <>
      <div class="pk-world">
        {/* Inert, since ipycanvas would swallow Tab and report every move of the mouse. */}
        <div class="pk-canvases" inert hidden={!scene.canvas} />
        {["ground", "pieces"].map((name) => (
          <svg class={`pk-${name}`} viewBox={viewBox} aria-hidden="true">
            <Layer items={scene[name]} sprites={scene.sprites} />
          </svg>
        ))}
        <svg class="pk-front" viewBox={viewBox} role="none">
          {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: a group takes no focus. */}
          <g aria-hidden="true">
            <g class="pk-preview" {...holding(scene.sprites[offered || spot?.preview])} />
            <g class="pk-effects" />
          </g>
          <Spots {...scene} {...states} />
        </svg>
      </div>
      {spot?.words && <Tip spot={spot} view={scene.view} />}
      {scene.pointer?.key && <div class="pk-key-hint">Press {scene.pointer.key.toUpperCase()}</div>}
    </>
  );
}
