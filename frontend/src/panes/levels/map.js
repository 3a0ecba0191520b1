// The level map. The pane that edits packs adds its tools to it through `mapOf`.

import { card, enable, fill, focused, h, iconButton, plural, setText, svg } from "../../dom.js";

const MOST_PICTURES = 300;
const maps = new WeakMap();

/** `{ tools, more, watch(listener) }`. A listener is given the map's model and the card that is chosen. */
export const mapOf = (root) => maps.get(root);

export default function levels({ slots, send, root, focusBoard }) {
  const { root: panel, body } = card("levels", "Levels");
  const pictures = new Map();
  const tiles = new Map();
  const listeners = [];
  let model = null;
  /** A card that was pressed. It is not the current one if the rules refuse its level. */
  let pressed = null;
  let asking = false;

  const show = (own, page = null) => send("show", { open: panel.open, own, page });
  const packs = h("select", { "aria-label": "Pack", onchange: choosePack });
  const all = h("button", { onclick: () => show(false) });
  const own = h("button", { onclick: () => show(true) });
  const grid = h("div.pk-map", { role: "group", "aria-label": "Levels", onkeydown: moveFocus });
  const empty = h("p.pk-caption", {}, "A room that you draw or type is kept here until you delete it.");
  const turn = (by) => show(model.own, model.page + by);
  const back = iconButton("Earlier levels", "M14 6l-6 6 6 6", () => turn(-1));
  const on = iconButton("Later levels", "M10 6l6 6-6 6", () => turn(1));
  const range = h("span.pk-caption");
  const number = h("input", { type: "number", min: 1, placeholder: "Go to", "aria-label": "Go to level" });
  const pager = h("div.pk-row.pk-pager", {}, back, range, on, number);
  const tools = h("div.pk-map-tools.pk-designers");
  const more = h("div.pk-map-more.pk-designers");
  const shelves = h("div.pk-row.pk-shelves", {}, packs, all, own);
  body.append(shelves, tools, pager, grid, empty, more);
  panel.hidden = true;
  slots.tabs.append(panel);
  maps.set(root, { tools, more, watch: (listener) => listeners.push(listener) });

  panel.addEventListener("toggle", () => show(Boolean(model?.own)));
  number.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !number.value) return;
    send("go", { id: Math.round(number.value) - 1 }).then(focusBoard);
    number.value = "";
  });

  function choosePack() {
    send("pack", { id: model.packs[packs.selectedIndex].id });
  }

  async function moveFocus(event) {
    const cards = [...grid.children];
    const at = cards.indexOf(event.target);
    const across = cards.filter((each) => each.offsetTop === cards[0].offsetTop).length;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across };
    Object.assign(steps, { Home: -at, End: cards.length - 1 - at, PageUp: -at - 1, PageDown: cards.length });
    if (!(event.key in steps) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const to = at + steps[event.key];
    const [first, last, total] = model.span;
    if (to < 0 ? !first : to < cards.length || last === total)
      return cards[Math.max(0, Math.min(to, cards.length - 1))].focus();
    await turn(Math.sign(to));
    (to < 0 ? grid.lastChild : grid.firstChild).focus();
  }

  function makeTile(id) {
    const parts = ["thumbnail", "level-name", "level-score", "level-verdict.pk-designers"];
    const [picture, name, score, verdict] = parts.map((part) => h(`span.pk-${part}`));
    async function onclick() {
      pressed = id;
      await send("go", { id });
      if (model.cards?.some((each) => each.id === id && each.current)) {
        pressed = null;
        focusBoard();
      }
      tell();
    }
    const onfocus = () => {
      for (const each of grid.children) each.tabIndex = each === element ? 0 : -1;
    };
    const element = h("button.pk-level", { onclick, onfocus }, picture, name, score, verdict);
    return { element, picture, name, score, verdict };
  }

  function scoreOf({ won, fewest, shortest, best }) {
    const [record] = Object.entries(best);
    if (!won) return record ? `${record[0]} ${record[1].toLocaleString("en")}` : "";
    const against = shortest === null ? "" : fewest <= shortest ? ", the shortest" : `, shortest ${shortest}`;
    return fewest === null ? "✓" : `✓ ${plural(fewest, "move")}${against}`;
  }

  function showCard(each) {
    if (!tiles.has(each.id)) tiles.set(each.id, makeTile(each.id));
    const tile = tiles.get(each.id);
    const numbered = model.packs.length && !model.own && !/^Level \d+$/.test(each.title);
    setText(tile.name, `${numbered ? `${each.number}. ` : ""}${each.title}${each.edited ? " (edited)" : ""}`);
    setText(tile.score, scoreOf(each));
    setText(tile.verdict, each.verdict?.[1] ?? "");
    tile.verdict.dataset.tone = each.verdict?.[0] ?? "";
    tile.element.ariaCurrent = each.current ? "true" : null;
    tile.element.toggleAttribute("data-won", each.won);
    if (pictures.has(each.picture) && tile.shown !== each.picture) {
      tile.shown = each.picture;
      fill(tile.picture, draw(pictures.get(each.picture)));
    }
    return tile.element;
  }

  function draw(picture) {
    if (!picture) return "?";
    const element = svg("svg", { viewBox: picture.view.join(" "), "aria-hidden": "true" });
    element.style.background = picture.paper;
    // The session writes this markup, with all text escaped.
    element.innerHTML = picture.markup;
    return element;
  }

  /** One at a time, so that a move never waits for more than one. */
  async function askForPictures() {
    if (asking) return;
    asking = true;
    const asked = new Set();
    const next = () => model?.cards?.find(({ picture }) => !pictures.has(picture) && !asked.has(picture));
    for (let each = next(); each; each = next()) {
      asked.add(each.picture);
      await send("thumbnail", { name: each.picture });
    }
    asking = false;
  }

  function tell() {
    if (!model?.cards) return;
    const chosen = model.cards.find(({ id }) => id === pressed) ?? model.cards.find((each) => each.current);
    for (const [id, { element }] of tiles) element.toggleAttribute("data-chosen", id === chosen?.id);
    if (!grid.contains(focused(root)))
      for (const [id, { element }] of tiles) element.tabIndex = id === (chosen ?? model.cards[0]).id ? 0 : -1;
    for (const listener of listeners) listener(model, chosen);
  }

  function showShelves() {
    const options = model.packs.map(({ title, current }) => h("option", { selected: current }, title));
    if (packs.innerHTML !== options.map((option) => option.outerHTML).join("")) fill(packs, options);
    packs.selectedIndex = model.packs.findIndex(({ current }) => current);
    packs.hidden = options.length < 2;
    setText(all, plural(model.levels, "level"));
    setText(own, `Your rooms (${model.rooms})`);
    all.ariaPressed = String(!model.own);
    own.ariaPressed = String(model.own);
    all.hidden = !model.levels;
    own.hidden = !model.rooms && !model.own;
    shelves.hidden = packs.hidden && own.hidden;
    const [first, last, total] = model.span;
    pager.hidden = last - first === total;
    number.hidden = model.own;
    enable(back, first > 0);
    enable(on, last < total);
    setText(range, `${(first + 1).toLocaleString("en")} to ${last.toLocaleString("en")}`);
    empty.hidden = total > 0;
  }

  return {
    update(next) {
      const current = (each) => each?.cards?.find((one) => one.current)?.id;
      const moved = current(next) !== current(model);
      model = next;
      panel.hidden = !model;
      // A session that has forgotten this view takes its map to be shut.
      if (model && !model.cards && panel.open) show(false);
      if (!model?.cards) return;
      if (moved) pressed = null;
      if (pictures.size > MOST_PICTURES) pictures.clear();
      for (const id of tiles.keys()) if (!model.cards.some((each) => each.id === id)) tiles.delete(id);
      const elements = model.cards.map(showCard);
      if (elements.length !== grid.children.length || elements.some((each, n) => each !== grid.children[n]))
        fill(grid, elements);
      showShelves();
      tell();
      askForPictures();
    },
    receive({ name, picture }) {
      pictures.set(name, picture);
      model.cards?.forEach(showCard);
    },
  };
}
