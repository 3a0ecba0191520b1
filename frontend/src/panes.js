// The panes, by the names that the session gives them, in the order that the page lays them out.

import changes from "./panes/design/changes.js";
import lines from "./panes/design/lines.js";
import parameters from "./panes/design/parameters.js";
import verdict from "./panes/design/verdict.js";
import explain from "./panes/explain/explain.js";
import files from "./panes/files/files.js";
import store from "./panes/files/store.js";
import editor from "./panes/levels/editor.js";
import levels from "./panes/levels/map.js";
import pack from "./panes/levels/pack.js";
import assistant from "./panes/play/assistant.js";
import consent from "./panes/play/consent.js";
import outcome from "./panes/play/outcome.js";
import seats from "./panes/play/seats.js";
import timeline from "./panes/play/timeline.js";
import chat from "./table/chat.js";
import lobby from "./table/lobby.js";

export const PANES = {
  seats,
  chat,
  lobby,
  consent,
  timeline,
  assistant,
  outcome,
  verdict,
  parameters,
  explain,
  changes,
  editor,
  levels,
  pack,
  lines,
  files,
  store,
};
