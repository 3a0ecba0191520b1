import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, CLOSE, Icon, IconButton, Message, Slot } from "../parts.js";

const PLAY = "M8 5l11 7-11 7z";
const PAUSE = "M8 5v14M16 5v14";
const BULB = "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z";
const FLAG = "M5 21V4M5 5h13l-3 4 3 4H5";
const ROBOT = "M5 9h14v10H5zM12 9V5h.01M9 14h.01M15 14h.01";
/** Milliseconds between two moves at least, and between two looks at whether the board is at rest. */
const PACE = 550;
const GLANCE = 60;
const MOVES_SHOWN = 9;

function sentence({ mode, text, bot, line, played, thinking }, playing) {
  if (mode === "bot") {
    const next = played < line.length ? `${playing ? "plays" : "would play"} ${line[0]}.` : "is thinking…";
    return text || `The ${bot} bot ${next}`;
  }
  if (thinking) return mode === "hint" ? "Thinking…" : "Looking for a solution…";
  return mode === "solution" && line.length ? `${text}: ${played} of ${line.length}` : text;
}

function Line({ line, played }) {
  const first = Math.max(0, Math.min(played - 3, line.length - MOVES_SHOWN));
  return (
    <span class="pk-row pk-advice-line">
      {first > 0 && "…"}
      {line.slice(first, first + MOVES_SHOWN).map((move, i) => (
        <code
          class="pk-chip"
          data-played={first + i < played || undefined}
          aria-current={first + i === played || undefined}
        >
          {move}
        </code>
      ))}
      {first + MOVES_SHOWN < line.length && "…"}
    </span>
  );
}

export default function Assistant({ model, send, link, root, signal }) {
  // Whether moves follow one another is this page's own affair, so closing the page stops them.
  const [own, setOwn] = useState({ run: null, pace: "paused" });
  const [chosen, choose] = useState("expert");
  const latest = useRef({ model, lastMove: 0 }).current;
  latest.model = model;
  const { mode, run, bots } = model;
  const bot = bots.includes(chosen) ? chosen : "expert";
  const pace = own.run === run ? own.pace : "paused";
  const playing = pace === "playing";
  const ready = Boolean(mode) && model.played < model.line.length;
  const paced = mode === "bot" || (mode === "solution" && ready);

  async function begin(verb, values, pace) {
    if (model.over) return;
    await send(verb, values);
    latest.lastMove = performance.now() - PACE / 3;
    setOwn({ run: latest.model.run, pace });
  }

  function step() {
    latest.lastMove = performance.now();
    send("step", { serial: latest.model.serial });
  }

  useLayoutEffect(() => {
    if (!ready || pace === "paused") return;
    if (pace === "once") {
      setOwn({ run, pace: "paused" });
      return step();
    }
    const timer = setInterval(() => {
      if (performance.now() - latest.lastMove < PACE || root.querySelector(".pk-stage[data-moving]")) return;
      clearInterval(timer);
      if (!signal.aborted) step();
    }, GLANCE);
    return () => clearInterval(timer);
  }, [model, own]);

  const starter = (label, word, path, title, start) => (
    <Button title={title} aria-label={label} off={model.over} onClick={start}>
      <Icon path={path} />
      <span class="pk-roomy">{word}</span>
    </Button>
  );
  function changeBot({ currentTarget: { value } }) {
    choose(value);
    if (mode === "bot") begin("bot", { bot: value }, pace);
  }

  return (
    <>
      <Slot name="controls">
        <div class="pk-row pk-assistant" role="group" aria-label="Help">
          {starter("Hint", "Hint", BULB, "Suggest a move", () => begin("hint", {}, "paused"))}
          {starter("Solution", "Solution", FLAG, "Show me the solution", () =>
            begin("solution", {}, "playing"),
          )}
          {starter("Let the bot play", "Bot", ROBOT, "Watch a bot play on from here", () =>
            begin("bot", { bot }, "playing"),
          )}
        </div>
      </Slot>
      <Slot name="guide">
        <label class="pk-row pk-playing pk-which-bot">
          The bot that plays for you
          <select aria-label="Which bot" value={bot} onChange={changeBot}>
            {bots.map((name) => (
              <option>{name}</option>
            ))}
          </select>
        </label>
      </Slot>
      {mode && (model.seat === link.seat || own.run === run) && (
        // A screen reader already hears each move from the board's log.
        <Message kind="advice" key={run} aria-live={playing && ready ? "off" : "polite"}>
          <span class="pk-line pk-advice-buttons">
            {mode === "hint" && ready && (
              <Button class="pk-primary" onClick={step}>
                Play it
              </Button>
            )}
            {paced && (
              <IconButton
                label={playing ? "Pause" : "Play on"}
                path={playing ? PAUSE : PLAY}
                onClick={() => setOwn({ run, pace: playing ? "paused" : "playing" })}
              />
            )}
            {paced && (
              <IconButton
                label="Step"
                path="M6 5l9 7-9 7zM18 5v14"
                onClick={() => setOwn({ run, pace: "once" })}
              />
            )}
            <IconButton label={paced ? "Stop" : "Dismiss"} path={CLOSE} onClick={() => send("stop")} />
          </span>
          <p class="pk-advice-words">{sentence(model, playing)}</p>
          {mode === "solution" && model.line.length > 0 && <Line line={model.line} played={model.played} />}
          <p class="pk-caption pk-note pk-designers">{model.note}</p>
        </Message>
      )}
    </>
  );
}
