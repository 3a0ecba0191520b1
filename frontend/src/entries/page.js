// The front end of an exported page: a title screen, and then the workbench in the player's view.

import { createCover } from "../page/cover.js";
import { pagePane } from "../page/pane.js";
import { pageKey, startSession } from "../page/session.js";
import { createTheme } from "../page/theme.js";
import * as bytes from "../panes/files/bytes.js";
import { PANES } from "../panes.js";
import { render } from "../workbench.js";

const data = JSON.parse(document.getElementById("pk-data").textContent);
const host = document.querySelector(".pk-page");
const kept = bytes.read(pageKey(data.key, "play")) ?? "";
const theme = createTheme();
const cover = createCover(host, Boolean(kept));

PANES.page = pagePane({ title: data.title, notesKey: pageKey(data.key, "notes"), theme, cover });
startSession(data, kept, cover).then((model) => model && render(model, host));
