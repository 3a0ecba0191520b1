// What stands over the board: its figures and its status.

import { useMemo, useRef, useState } from "preact/hooks";
import { uniqueId } from "../../dom.js";
import { useEvent } from "../../panes/parts.js";
import { Sprite } from "../drawing/painter.js";

/** A status of more letters than this is set in smaller type. */
const LONG_STATUS = 80;

export function Figures({ scene: { stats, status, sprites } }) {
  /** The figure that is explaining itself. Its tip repeats it in full, since a narrow row may cut it short. */
  const [explained, explain] = useState(null);
  const tip = useMemo(uniqueId, []);
  const row = useRef(null);
  useEvent(window, "pointerdown", (event) => event.composedPath().includes(row.current) || explain(null));
  // Once there have been figures their row stays, so that the board does.
  const shown = useRef(false);
  shown.current ||= stats.length > 0;

  const pictures = (icons) => icons.map((icon) => <Sprite markup={sprites[icon]} />);
  const [label, value, icons = [], words] = stats[explained] ?? [];
  return (
    <div class="pk-hud">
      <ul class="pk-stats" ref={row} hidden={!shown.current}>
        {stats.map(([label, value, icons], index) => (
          <li
            class="pk-stat"
            tabIndex={0}
            aria-describedby={index === explained ? tip : null}
            onPointerEnter={() => explain(index)}
            onPointerLeave={(event) => event.pointerType !== "touch" && explain(null)}
            // The keys stay with the board.
            onMouseDown={(event) => event.preventDefault()}
            onFocus={() => explain(index)}
            onBlur={() => explain(null)}
            onKeyDown={(event) => event.key === "Escape" && explain(null)}
          >
            <small>{label} </small>
            <div>
              <b>
                {pictures(icons).map((picture, place) => (
                  <i style={{ zIndex: -place }}>{picture}</i>
                ))}
              </b>
              <span>{value}</span>
            </div>
          </li>
        ))}
      </ul>
      <p class={status.length > LONG_STATUS ? "pk-status pk-long" : "pk-status"} role="status" tabIndex={0}>
        {status}
      </p>
      <div class="pk-stat-tip" role="tooltip" id={tip} hidden={!stats[explained]}>
        <strong>
          {label} {pictures(icons)} {value}
        </strong>
        {words && <p>{words}</p>}
      </div>
    </div>
  );
}
