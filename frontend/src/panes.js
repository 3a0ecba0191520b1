// The panes, by the names that the session gives them, in the order that the page lays them out.

import Changes from "./panes/design/changes.js";
import Lines from "./panes/design/lines.js";
import Parameters from "./panes/design/parameters.js";
import Tried from "./panes/design/tried.js";
import Verdict from "./panes/design/verdict.js";
import Explain from "./panes/explain/explain.js";
import Files from "./panes/files/files.js";
import Store from "./panes/files/store.js";
import Advice from "./panes/levels/advice.js";
import Editor from "./panes/levels/editor.js";
import Levels from "./panes/levels/map.js";
import Alerts from "./panes/play/alerts.js";
import Assistant from "./panes/play/assistant.js";
import Consent from "./panes/play/consent.js";
import Outcome from "./panes/play/outcome.js";
import Seats from "./panes/play/seats.js";
import Timeline from "./panes/play/timeline.js";
import Chat from "./table/chat.js";
import Lobby from "./table/lobby.js";

/** @type {Record<string, any>} */
export const PANES = {
  alerts: Alerts,
  seats: Seats,
  chat: Chat,
  lobby: Lobby,
  consent: Consent,
  timeline: Timeline,
  assistant: Assistant,
  outcome: Outcome,
  verdict: Verdict,
  parameters: Parameters,
  explain: Explain,
  changes: Changes,
  tried: Tried,
  editor: Editor,
  advice: Advice,
  levels: Levels,
  lines: Lines,
  files: Files,
  store: Store,
};
