// The level map, with the designer's tools on it where the session has them.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { plural } from "../../dom.js";
import { Button, IconButton, onEnter, Tab, useBench, useTold } from "../parts.js";
import { PackTools } from "./pack.js";

const MOST_PICTURES = 300;

function scoreOf({ won, fewest, shortest, best }) {
  const record = best ? `${best[0]} ${best[1].toLocaleString("en")}` : "";
  if (!won) return record;
  const against = shortest === null ? "" : fewest <= shortest ? ", the shortest" : `, shortest ${shortest}`;
  const moves = fewest === null ? "" : `${plural(fewest, "move")}${against}`;
  return `✓ ${[record, moves].filter(Boolean).join(", ")}`.trim();
}

/** The session writes this markup, with all text escaped. */
export const Thumbnail = ({ picture }) => (
  <span class="pk-thumbnail">
    {picture === null && "?"}
    {picture && (
      <svg
        viewBox={picture.view.join(" ")}
        aria-hidden="true"
        style={{ background: picture.paper }}
        dangerouslySetInnerHTML={{ __html: picture.markup }}
      />
    )}
  </span>
);

/** They are asked for one at a time, so that a move never waits for more than one. */
function usePictures(cards) {
  const { send } = useBench();
  const [pictures, setPictures] = useState({});
  const [asking, setAsking] = useState(false);
  useTold(({ name, picture }) => setPictures((known) => ({ ...known, [name]: picture })));
  useLayoutEffect(() => {
    const name = cards?.find((card) => !(card.picture in pictures))?.picture;
    if (asking || name === undefined) return;
    if (Object.keys(pictures).length > MOST_PICTURES) setPictures({});
    setAsking(true);
    send("thumbnail", { name }).then(() => {
      setPictures((known) => ({ [name]: null, ...known }));
      setAsking(false);
    });
  }, [cards, asking]);
  return pictures;
}

function Shelves({ model: { packs, levels, rooms, own, page, span }, show, go }) {
  const { send } = useBench();
  const [first, last, total] = span;
  function goTo(field) {
    if (field.value) go(Math.round(field.value) - 1);
    field.value = "";
  }
  return (
    <>
      {(packs.length > 1 || rooms > 0 || own) && (
        <div class="pk-row">
          {packs.length > 1 && (
            <select
              class="pk-grow"
              aria-label="Pack"
              value={packs.findIndex((pack) => pack.current)}
              onChange={(event) => send("pack", { id: packs[event.currentTarget.selectedIndex].id })}
            >
              {packs.map((pack, index) => (
                <option value={index}>{pack.title}</option>
              ))}
            </select>
          )}
          {levels > 0 && (
            <Button aria-pressed={!own} onClick={() => show(false)}>
              {plural(levels, "level")}
            </Button>
          )}
          {(rooms > 0 || own) && (
            <Button aria-pressed={own} onClick={() => show(true)}>
              Your rooms ({rooms})
            </Button>
          )}
        </div>
      )}
      {last - first < total && (
        <div class="pk-row">
          <IconButton
            label="Earlier levels"
            path="M14 6l-6 6 6 6"
            off={!first}
            onClick={() => show(own, page - 1)}
          />
          <span class="pk-caption">
            {(first + 1).toLocaleString("en")} to {last.toLocaleString("en")}
          </span>
          <IconButton
            label="Later levels"
            path="M10 6l6 6-6 6"
            off={last === total}
            onClick={() => show(own, page + 1)}
          />
          {!own && (
            <input
              type="number"
              min={1}
              placeholder="Go to"
              aria-label="Go to level"
              onKeyDown={onEnter(goTo)}
            />
          )}
        </div>
      )}
    </>
  );
}

export default function Levels({ model, models, send, focusBoard, isWide }) {
  const [tab, grid] = [useRef(null), useRef(null)];
  const cards = model?.cards;
  const current = cards?.find((card) => card.current);
  /** A card that was pressed. It is not the current one if the rules refuse its level. */
  const [pressed, setPressed] = useState(null);
  const pictures = usePictures(cards);
  const chosen = cards?.find(({ id }) => id === pressed) ?? current;
  const show = (own, page = null) => send("show", { open: tab.current.open, own, page });
  useLayoutEffect(() => setPressed(null), [current?.id]);
  // A session that has forgotten this view takes its map to be shut.
  useLayoutEffect(() => {
    if (model && !cards && tab.current.open) show(false);
  }, [model]);

  async function go(id) {
    await send("go", { id });
    if (!models.levels?.cards?.some((card) => card.id === id && card.current)) return setPressed(id);
    setPressed(null);
    // On a phone the map lies over the buttons. It stays while the designer is arranging it.
    if (!isWide() && !tab.current.querySelector("[aria-expanded=true]")) tab.current.open = false;
    focusBoard();
  }

  async function moveFocus(event) {
    const tiles = [...grid.current.children];
    const at = tiles.indexOf(event.target);
    const across = tiles.filter((each) => each.offsetTop === tiles[0].offsetTop).length;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across };
    Object.assign(steps, { Home: -at, End: tiles.length - 1 - at, PageUp: -at - 1, PageDown: tiles.length });
    if (!(event.key in steps) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const to = at + steps[event.key];
    const [first, last, total] = model.span;
    if (to < 0 ? !first : to < tiles.length || last === total)
      return tiles[Math.max(0, Math.min(to, tiles.length - 1))].focus();
    await show(model.own, model.page + Math.sign(to));
    (to < 0 ? grid.current.lastChild : grid.current.firstChild).focus();
  }

  const tile = (card) => (
    <Button
      key={card.id}
      class="pk-tile pk-level"
      tabIndex={card === (chosen ?? cards[0]) ? 0 : -1}
      aria-current={card.current || undefined}
      data-chosen={card === chosen || undefined}
      onClick={() => go(card.id)}
    >
      <Thumbnail picture={pictures[card.picture]} />
      <b>
        {model.packs.length > 0 && !model.own && !/^Level \d+$/.test(card.title) && `${card.number}. `}
        {card.title}
        {card.edited && <span class="pk-designers"> (edited)</span>}
      </b>
      <small data-tone={card.won ? "good" : undefined}>{scoreOf(card)}</small>
      <small class="pk-designers" data-tone={card.verdict?.[0]}>
        {card.verdict?.[1]}
      </small>
    </Button>
  );

  return (
    <Tab ref={tab} name="levels" title="Levels" hidden={!model} onOpen={() => show(Boolean(model?.own))}>
      {cards && <Shelves model={model} show={show} go={go} />}
      {cards && models.pack && <PackTools model={models.pack} map={model} chosen={chosen} />}
      <div ref={grid} class="pk-map" role="group" aria-label="Levels" onKeyDown={moveFocus}>
        {cards?.map(tile)}
      </div>
      {cards && !model.span[2] && (
        <p class="pk-caption">A room that you draw or type is kept here until you delete it.</p>
      )}
    </Tab>
  );
}
Levels.reads = ["pack"];
