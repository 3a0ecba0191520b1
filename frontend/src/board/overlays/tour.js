// A picture that stands in for the board. The board stays as it is beneath, and takes no input meanwhile.

import { Layer } from "../drawing/painter.js";

export const Tour = ({ picture: { view, paper, status, ground, pieces, sprites }, bar }) => (
  <div class="pk-tour-picture" ref={(drawn) => void (bar.isConnected || drawn?.before(bar))}>
    <svg
      role="img"
      aria-label={status || "The board"}
      viewBox={view.join(" ")}
      style={{ background: paper, "--pk-aspect": view[2] / view[3] }}
    >
      <Layer items={ground} sprites={sprites} />
      <Layer items={pieces} sprites={sprites} />
    </svg>
  </div>
);
