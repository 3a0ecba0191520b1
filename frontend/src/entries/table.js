// A guest's front end: the workbench as a whole page, talking to its table over a WebSocket.

import { h } from "../dom.js";
import { carrier } from "../table/socket.js";
import { render } from "../workbench.js";

const LOST = "The connection is lost. Trying again…";
const trouble = h("p.pk-offline", { role: "alert", hidden: true }, LOST);
document.body.append(trouble);
render(
  carrier((connected, why) => {
    if (connected || why) trouble.textContent = why ?? LOST;
    trouble.hidden = connected;
  }),
  document.querySelector("main"),
);
