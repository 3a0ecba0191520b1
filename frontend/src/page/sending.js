// "Send my play": a form that ends in a file or a code. The player passes that on, and the page sends nothing.

import { useRef, useState } from "preact/hooks";
import { copy } from "../dom.js";
import * as bytes from "../panes/files/bytes.js";
import { Answer, Code, download } from "../panes/files/transfer.js";
import { Button, CLOSE, Icon, IconButton, Slot, useBench, useTold } from "../panes/parts.js";

/** Many chats cut a longer message short. */
const LONG_CODE = 2000;
const WORKING = { text: "Working…" };

const pasting = (code) =>
  `Paste this into a chat or a mail.${code.length > LONG_CODE ? " It is long, so if it is cut short, send the file." : ""}`;

/** The name, and by level its title and comment. */
function readNotes(notesKey) {
  try {
    const { name, comments } = JSON.parse(bytes.read(notesKey));
    const sound = Object.entries(comments).filter(([, pair]) => typeof pair[1] === "string");
    return { name: String(name), comments: Object.fromEntries(sound) };
  } catch {
    return { name: "", comments: {} };
  }
}

function fileName(title, name) {
  const words = `${title} ${name} play`.replaceAll("'", "").match(/[\p{L}\p{N}]+/gu);
  return `${words.join("-").toLowerCase().slice(0, 100)}.json`;
}

export function Sending({ title, notesKey }) {
  const { send, focusBoard } = useBench();
  const [notes, setNotes] = useState(() => readNotes(notesKey));
  const [review, setReview] = useState({ levels: [], name: undefined, comment: undefined, holds: "" });
  const [told, setTold] = useState(null);
  const [dialog, copier] = [useRef(null), useRef(null)];
  const written = Object.entries(notes.comments).filter(([, [, words]]) => words.trim());

  function note(changes) {
    bytes.write(notesKey, JSON.stringify({ ...notes, ...changes }));
    setNotes({ ...notes, ...changes });
    setTold(null);
  }
  async function ask(kind) {
    const comments = Object.fromEntries(written.map(([level, [, words]]) => [level, words]));
    setTold(WORKING);
    await send("report", { kind, name: notes.name, comments });
    setTold((now) => (now === WORKING ? null : now));
  }
  useTold(({ review, file, code, refusal }) => {
    const name = fileName(title, notes.name);
    if (review) setReview(review);
    if (review && !dialog.current.open) dialog.current.showModal();
    if (file) download(name, file, "application/json");
    if (code) copy(code, copier.current);
    const saved = `Look for ${name} among your downloads. If it is not there, copy a code instead.`;
    setTold(review ? null : { text: refusal ?? (code ? pasting(code) : saved), bad: refusal, code });
  });

  const levels = new Map(review.levels);
  for (const [level, [heading]] of written) levels.set(level, heading);
  return (
    <>
      <Slot name="header">
        <Button class="pk-send" onClick={() => send("review")}>
          <Icon path="M21 3L3 10.5l7 3.5 3.5 7zM21 3L10 14" />
          <span>Send my play</span>
        </Button>
      </Slot>
      <Slot name="below">
        <dialog ref={dialog} class="pk-sending" aria-label="Send my play" onClose={() => focusBoard()}>
          <header class="pk-line">
            <h2 class="pk-title pk-grow">Send my play</h2>
            <IconButton label="Close" path={CLOSE} onClick={() => dialog.current.close()} />
          </header>
          <p>
            The designer can learn a lot from how you played. Make a file or a code here, and pass it on
            yourself. This page sends nothing.
          </p>
          <label class="pk-stack">
            Your name, if you like
            <input
              type="text"
              autocomplete="nickname"
              maxLength={review.name}
              value={notes.name}
              onInput={(event) => note({ name: event.currentTarget.value })}
            />
          </label>
          {[...levels].map(([level, heading]) => (
            <label key={level} class="pk-stack">
              {heading ? `Comments on ${heading}` : "Comments"}
              <textarea
                rows={2}
                maxLength={review.comment}
                value={notes.comments[level]?.[1] ?? ""}
                onInput={(event) =>
                  note({ comments: { ...notes.comments, [level]: [heading, event.currentTarget.value] } })
                }
              />
            </label>
          ))}
          <p class="pk-caption">
            <strong>What is in the file or code? </strong>
            {review.holds}
          </p>
          <div class="pk-row">
            <Button class="pk-primary pk-grow" onClick={() => ask("file")}>
              Save a file
            </Button>
            <Button ref={copier} class="pk-grow" onClick={() => ask("code")}>
              Copy a code
            </Button>
          </div>
          {told && <Answer told={told}>{told.code && <Code label="Your code" code={told.code} />}</Answer>}
        </dialog>
      </Slot>
    </>
  );
}
