// The lobby before a game, and the row of players and the Table tab during one.

import { useLayoutEffect, useRef } from "preact/hooks";
import { plural } from "../dom.js";
import { Button, CopyButton, GuestTab, Slot, useBench, useWanted } from "../panes/parts.js";
import { Entry } from "./entry.js";
import { seatLink, tableLink } from "./seat_key.js";

function Naming({ name }) {
  const { send } = useBench();
  const field = useRef(null);
  useLayoutEffect(() => {
    field.current.value = name;
    if (!name) field.current.focus();
  }, [name]);
  return (
    <Entry
      field={field}
      enter={(typed) => send("name", { name: typed })}
      button={name ? "Rename" : "Join"}
      primary={!name}
      maxLength={24}
      aria-label="Your name"
      placeholder="Your name"
    />
  );
}

function Chair({ each: { name, here, bot }, seat, model: { you, gathering } }) {
  const { send } = useBench();
  const mine = you?.seat === seat;
  const maySit = you?.name && !here && (gathering || !you.seat);
  const mayCover = !gathering && name && !here && !bot && (!you || you.seat);
  function state() {
    if (!name) return gathering ? "a bot plays if it stays empty" : "";
    if (bot && !gathering) return "away, a bot stands in";
    return here ? "" : "away";
  }
  return (
    <li class="pk-item pk-row pk-chair" data-mine={mine || undefined}>
      <span class="pk-grow">
        {seat} <bdi>{name ? <b>{name}</b> : gathering ? "Empty" : "Bot"}</bdi>{" "}
        <small>{mine ? "you" : state()}</small>
      </span>
      {maySit ? (
        <Button aria-label={`Sit here: seat ${seat}`} onClick={() => send("sit", { seat })}>
          Sit here
        </Button>
      ) : null}
      {mine && gathering && (
        <Button class="pk-quiet" onClick={() => send("stand")}>
          Just watch
        </Button>
      )}
      {mayCover ? (
        <Button aria-label={`Let a bot play for ${name}`} onClick={() => send("cover", { seat })}>
          Let a bot play
        </Button>
      ) : null}
    </li>
  );
}

function Setting({ setting: { name, label, options, chosen }, disabled }) {
  const { send } = useBench();
  const [value, choose] = useWanted(chosen, (option) => send("set", { name, option }));
  return (
    <label class="pk-line">
      {label}
      <select
        disabled={disabled}
        onChange={(event) => choose(event.currentTarget.selectedIndex)}
        value={options[value]}
      >
        {options.map((option) => (
          <option>{option}</option>
        ))}
      </select>
    </label>
  );
}

function Panel({ model }) {
  const { send } = useBench();
  const { you, gathering, seats, watchers, settings } = model;
  const empty = seats.filter((each) => !each.name).length;
  const mayLead = Boolean(!you || you.seat);
  const named = watchers.filter(Boolean);
  const unnamed = watchers.length - named.length;
  const start = empty && empty < seats.length ? `Start, with ${plural(empty, "bot")}` : "Start";
  const copier = (label, link) => (
    <CopyButton class="pk-quiet" text={link}>
      {label}
    </CopyButton>
  );
  return (
    <div class="pk-stack pk-table-panel">
      {you && <Naming name={you.name} />}
      <ul class="pk-stack">
        {seats.map((each, index) => (
          <Chair each={each} seat={index + 1} model={model} />
        ))}
      </ul>
      {watchers.length > 0 && (
        <p class="pk-caption">
          Watching: {[...named, ...(unnamed ? [plural(unnamed, "visitor")] : [])].join(", ")}
        </p>
      )}
      <div class="pk-row pk-settings">
        {settings.map((setting) => (
          <Setting key={setting.name} setting={setting} disabled={!gathering || !mayLead} />
        ))}
      </div>
      <div class="pk-row">
        {mayLead && gathering && (
          <Button class="pk-primary" onClick={() => send("start")}>
            {start}
          </Button>
        )}
        {mayLead && !gathering && <Button onClick={() => send("gather")}>Back to the lobby</Button>}
        {you && copier("Copy the invitation", tableLink())}
        {you?.seat ? copier("Copy a link to my seat", seatLink()) : null}
      </div>
    </div>
  );
}

export default function Lobby({ model, send, root }) {
  const { you, gathering, seats, title, designer } = model ?? {};
  const inHall = Boolean(you && gathering);
  useLayoutEffect(() => {
    root.toggleAttribute("data-gathering", inHall);
    root.toggleAttribute("data-watching", Boolean(you) && !you.seat);
  });
  useLayoutEffect(() => {
    if (!you) return;
    // The other panes of a first message are drawn in the same turn.
    queueMicrotask(() => {
      const first = root.querySelector(`.pk-card.pk-${inHall ? "chat" : you.name ? "play" : "table"}`);
      if (inHall || !you.name || root.clientWidth > 640) first.open = true;
      else for (const each of root.querySelectorAll(".pk-card")) each.open = false;
    });
  }, [gathering]);
  if (!model) return null;

  function chip({ name, bot, here, moving }, index) {
    const seat = index + 1;
    const press = () =>
      you.seat
        ? root.querySelector(".pk-card.pk-table").toggleAttribute("open", true)
        : send("follow", { seat });
    const note = you.seat === seat ? "you" : name && (bot ? "bot" : here ? "" : "away");
    return (
      <Button class="pk-seat" aria-pressed={seat === you.follows} onClick={press}>
        <span class="pk-turn" data-moving={moving || undefined} aria-hidden="true" />
        {seat} <bdi>{name || "Bot"}</bdi>
        {note && <small>{note}</small>}
        <span class="pk-unseen">{moving ? ", may move" : ", waiting"}</span>
      </Button>
    );
  }

  return (
    <>
      <Slot name="heading">
        <span class="pk-lobby-title">
          <strong class="pk-title">{title}</strong>{" "}
          <span class="pk-designer">{designer && `by ${designer}`}</span>
        </span>
      </Slot>
      <Slot name="above">
        {inHall && (
          <section class="pk-card-body pk-lobby" aria-label="Lobby">
            <Panel model={model} />
          </section>
        )}
        {you && !inHall && (
          <div class="pk-row pk-seating pk-seats pk-players" role="group" aria-label="Players">
            {seats.map(chip)}
          </div>
        )}
      </Slot>
      <GuestTab guest={you} name="table" title="Table" hidden={inHall}>
        {!inHall && <Panel model={model} />}
      </GuestTab>
    </>
  );
}
