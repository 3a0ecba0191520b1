import { useRef } from "preact/hooks";
import { Mark } from "../../board/overlays/marks.js";
import { IconButton, Message, onEnter, Slot, useTold, useWanted } from "../parts.js";

const UNDO = "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3";
const REDO = "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3";
const DIE = "M5 5h14v14H5zM9 9h.01M15 15h.01M12 12h.01M15 9h.01M9 15h.01";
/** How long a button is held before it repeats, and between repeats. */
const HOLD_MS = 450;
const REPEAT_MS = 110;

/** Each repeat waits for the last one's answer, so that none is still on its way when the button is let go. */
function Repeating({ act, label, path, ...attributes }) {
  const hold = useRef({ timer: 0, down: false, repeated: false }).current;
  async function repeat(button) {
    if (button.ariaDisabled === "true") return;
    hold.repeated = true;
    await act();
    if (hold.down) hold.timer = setTimeout(repeat, REPEAT_MS, button);
  }
  function release() {
    clearTimeout(hold.timer);
    hold.down = false;
  }
  function press(event) {
    release();
    if (event.button) return;
    Object.assign(hold, {
      down: true,
      repeated: false,
      timer: setTimeout(repeat, HOLD_MS, event.currentTarget),
    });
  }
  return (
    <IconButton
      label={label}
      path={path}
      onPointerDown={press}
      onPointerUp={release}
      onPointerLeave={release}
      onPointerCancel={release}
      onContextMenu={(event) => event.preventDefault()}
      onClick={(event) => (event.detail && hold.repeated) || act()}
      {...attributes}
    />
  );
}

/** A one-line field would run the lines of a pasted list together. */
function pasteAsOneLine(event) {
  event.preventDefault();
  const field = event.currentTarget;
  const lines = event.clipboardData
    .getData("text")
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  field.setRangeText(lines.join(", "), field.selectionStart, field.selectionEnd, "end");
}

export default function Timeline({ model, models: { changes, explain }, send, designer }) {
  const { at, total, stop, guest, done, replaced } = model;
  const [scrubbed, scrub] = useWanted(at, (index) => send("go", { index }));
  const typed = useRef(null);
  useTold(() => (typed.current.value = ""));
  const seed = model.seed ? ` (this one's seed is ${model.seed})` : "";
  return (
    <>
      <Slot name="controls">
        <div class="pk-row pk-timeline">
          {!guest && (
            <IconButton
              label="Restart"
              path="M6 5v14M19 5l-9 7 9 7z"
              off={!at}
              onClick={() => send("restart")}
            />
          )}
          <Repeating
            label="Undo"
            path={UNDO}
            title={replaced ? "Bring back your game (Ctrl+Z)" : "Undo (Ctrl+Z)"}
            off={!at && !replaced}
            act={() => send("step", { by: -1 })}
          />
          <Repeating
            label="Redo"
            path={REDO}
            title="Redo (Ctrl+Y)"
            off={at >= (stop?.[0] ?? total)}
            act={() => send("step", { by: 1 })}
          />
          <div class="pk-scrubber" hidden={guest} style={{ "--pk-total": total || 1 }}>
            <input
              type="range"
              min={0}
              max={total}
              value={scrubbed}
              aria-label="Move history"
              aria-valuetext={`Move ${at} of ${total}`}
              onInput={(event) => scrub(Number(event.currentTarget.value))}
            />
            {changes?.pictures && (
              <span
                class="pk-marker"
                data-tone="bad"
                title="The play goes differently from here"
                aria-hidden="true"
                style={{ "--pk-at": changes.at ?? 0 }}
              >
                ▼
              </span>
            )}
            {designer && explain?.lost != null && (
              <span
                class="pk-marker pk-no-return"
                role="img"
                title={explain.line}
                aria-label={explain.line}
                style={{ "--pk-at": explain.lost + 1 }}
              >
                <Mark kind="fatal" />
              </span>
            )}
          </div>
          <span class="pk-caption pk-count pk-roomy">
            {at} / {total}
          </span>
          {(model.luck || guest) && (
            <IconButton
              label="New game"
              path={DIE}
              title={`New game, with other luck${seed}`}
              onClick={() => send("deal")}
            />
          )}
        </div>
      </Slot>
      <Slot name="guide">
        <div class="pk-stack pk-playing">
          <input
            ref={typed}
            class="pk-typed"
            type="text"
            placeholder="Type moves"
            aria-label="Type moves"
            spellcheck={false}
            onKeyDown={onEnter(({ value }) => value.trim() && send("type", { text: value }))}
            onPaste={pasteAsOneLine}
          />
          <code class="pk-done">{(at > done.length ? "… " : "") + done.join(", ")}</code>
        </div>
      </Slot>
      {stop && (
        <Message kind="stop" data-tone="unsure">
          {stop[1]} The later moves are kept.
        </Message>
      )}
      {replaced && <Message kind="offer">Undo brings back the game that you were playing.</Message>}
    </>
  );
}
Timeline.reads = ["changes", "explain"];
