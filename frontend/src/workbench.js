// One view of a workbench: the frame that holds the board and the panes.
//
// The frame has a fixed height, and the board takes what the rest leaves. In a notebook it fits the window's
// view. If `el` has the class "pk-page", it fills the whole window. On a phone, an open tab takes its room from the
// board, the figures and the buttons.
//
// A pane is a Preact component, drawn only if the session has a pane of its name. It is given its `model`, `send`,
// and all that `useBench` gives. It is drawn again when its model changes, or one that it lists in `reads`. With
// panes/parts.js it puts a `Message` in the news, adds a `Tab`, or fills a `Slot`:
//
//   heading   Words after the game's name.
//   header    Small buttons beside the title.
//   above     One row over the figures, such as the seats. It must keep its height throughout a play.
//   controls  The one row of buttons under the board. It too must keep its size.
//   below     What takes the place of that row while a level is edited.
//   rules     The designer's first tab.
//   guide     The tab "Play", under the game's own help.
//   pinned    A fold for the designer that stays in view over the open tab.
//
// An element with the class "pk-designers" is left out of the player's view.

import { render as draw } from "preact";
import { createBoard } from "./board/board.js";
import { focused, h, setText } from "./dom.js";
import { fullScreenSwitch } from "./full_screen.js";
import { connect } from "./link.js";
import { createNews } from "./news.js";
import { Bench, Button, Icon } from "./panes/parts.js";
import { PANES } from "./panes.js";
import { hideStill } from "./still.js";
import { takeTurns } from "./tabs.js";
import { followTheme } from "./theme.js";

const SLOTS = "heading header above controls below news rules guide tabs side pinned".split(" ");

/** It lasts until `signal` is aborted. */
export function render(model, el, signal = new AbortController().signal) {
  const slots = Object.fromEntries(SLOTS.map((name) => [name, h(`div.pk-${name}`)]));
  const root = h("div.pk-workbench", {
    role: "group",
    "aria-label": "Puzzle workbench",
    "data-view": model.get("_view"),
    // A host's frame grows with what it holds, so its height says nothing of the window's.
    "data-framed": window.top !== window,
    tabindex: -1,
    "data-jp-suppress-context-menu": "true",
  });
  const title = h("strong.pk-title");
  const link = connect({ model, root, signal, show, offer: (ahead) => board.offer(ahead) });
  const board = createBoard({ model, root, slots, link, signal });
  const rules = card("design", "Rules", slots.rules);
  const strip = h("div.pk-strip", {}, rules, slots.tabs, slots.side);
  const desk = h("div.pk-desk", {}, strip, slots.pinned);
  const bulletin = h(
    "div.pk-bulletin",
    { tabindex: 0, role: "group", "aria-label": "News", "aria-live": "polite" },
    slots.news,
    board.log,
  );
  const isWide = () => desk.offsetTop < bulletin.offsetTop;
  const switcher = h("div.pk-slot");
  const news = createNews(bulletin);
  const listeners = {};
  const bench = { slots, link, root, signal, news, listeners, isWide, focusBoard: board.focus };
  const models = {};
  const homes = {};
  let seat = null;

  slots.tabs.append(card("play", "Play", slots.guide));
  slots.heading.append(title);
  const fullScreen = fullScreenSwitch({ ...bench, el });
  const top = h("div.pk-top", {}, slots.heading, slots.header, switcher, fullScreen);
  const main = h("div.pk-main", {}, slots.above, board.element, slots.controls, slots.below);
  root.append(
    h("p.pk-waiting", {}, "Waiting for the game…"),
    h("div.pk-shell", {}, top, main, bulletin, desk),
  );
  el.classList.add("pk-host");
  el.append(root);
  const reviewTabs = takeTurns(strip, isWide, signal);
  hideStill(el, root, signal);
  followTheme(root, signal, board.resized);
  keepKeys(root, signal);

  function drawPane(name, own) {
    const given = { ...bench, name, send: (verb, values) => link.send(name, verb, values) };
    const Pane = PANES[name];
    const pane = <Pane {...given} model={own} models={models} designer={root.dataset.view !== "player"} />;
    homes[name] ??= h("div");
    draw(<Bench.Provider value={given}>{pane}</Bench.Provider>, homes[name]);
  }

  function update(changed) {
    for (const [name, { reads = [] }] of Object.entries(PANES))
      if (name in models && [name, ...reads].some((each) => changed.includes(each)))
        guarded(() => drawPane(name, models[name]));
  }

  function show(message) {
    root.classList.add("pk-live");
    const hadFocus = root.contains(focused(root));
    news.tick();
    Object.assign(models, message.panes);
    const designing = "parameters" in models;
    if (rules.hidden === designing || !seat) offerDesign(designing);
    if (message.board) guarded(() => board.show(message.board));
    if (message.board?.set?.name) setText(title, message.board.set.name);
    const changed = Object.keys(seat === link.seat ? message.panes : models);
    seat = link.seat;
    update(changed);
    if (message.tell) guarded(() => listeners[message.tell[0]]?.(message.tell[1]));
    // A control that has just gone would hand the next keys to the notebook.
    const active = focused(root);
    if (hadFocus && (!root.contains(active) || active.closest("[hidden]"))) board.focus();
  }

  function offerDesign(designing) {
    const player = root.dataset.view === "player";
    const label = player ? "Designer's view" : "Player's view";
    function switchView() {
      root.dataset.view = player ? "designer" : "player";
      if (player && isWide()) rules.open = true;
      offerDesign(designing);
      reviewTabs();
      update(Object.keys(models));
    }
    rules.hidden = !designing;
    draw(
      <Button class="pk-quiet pk-view-switch" title={label} hidden={!designing} onClick={switchView}>
        <Icon path="M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 .01 0M9 15a2 2 0 1 0 .01 0" />
        <span class="pk-roomy">{label}</span>
      </Button>,
      switcher,
    );
  }

  function guarded(step) {
    try {
      step();
    } catch (error) {
      drawPane("alerts", { fault: { message: `The page could not show this: ${error}` } });
      reportError(error);
    }
  }
}

/** A tab that several panes fill. */
function card(name, title, slot) {
  const body = h("div.pk-card-body", { tabindex: 0, role: "group", "aria-label": `${title} pane` }, slot);
  return h(`details.pk-card.pk-${name}`, {}, h("summary", {}, title), body);
}

function keepKeys(root, signal) {
  // The notebook would answer a press by focusing its cell, and then `d d` deletes that.
  root.addEventListener("mousedown", (event) => event.stopPropagation());
  // JupyterLab cancels line breaks and undo in every field inside a cell.
  root.addEventListener("beforeinput", (event) => event.stopPropagation(), { capture: true });
  // The notebook's shortcuts match whatever has the focus, so the mark must be on that very element.
  const claimKey = (event) => {
    const [target] = event.composedPath();
    if (!(target instanceof Node) || !root.contains(target)) return;
    const saving = (event.ctrlKey || event.metaKey) && event.key === "s";
    for (const element of [root, target]) element.toggleAttribute("data-lm-suppress-shortcuts", !saving);
  };
  window.addEventListener("keydown", claimKey, { capture: true, signal });
}
