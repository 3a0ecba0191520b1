// "Send my play": a form that ends in a file or a code. The player passes that on, and the page sends nothing.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { copy } from "../dom.js";
import * as bytes from "../panes/files/bytes.js";
import { download } from "../panes/files/transfer.js";
import { Button, CLOSE, Icon, IconButton, Slot, useBench, useTold } from "../panes/parts.js";

/** Many chats cut a longer message short. */
const LONG_CODE = 2000;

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
  const [dialog, answer, copier] = [useRef(null), useRef(null), useRef(null)];
  const written = Object.entries(notes.comments).filter(([, [, words]]) => words.trim());

  function note(changes) {
    bytes.write(notesKey, JSON.stringify({ ...notes, ...changes }));
    setNotes({ ...notes, ...changes });
    setTold(null);
  }
  async function ask(kind) {
    const comments = Object.fromEntries(written.map(([level, [, words]]) => [level, words]));
    setTold({ working: true });
    await send("report", { kind, name: notes.name, comments });
    setTold((now) => (now?.working ? null : now));
  }
  useTold((said) => {
    if (said.review) setReview(said.review);
    if (said.review && !dialog.current.open) dialog.current.showModal();
    if (said.file) download(fileName(title, notes.name), said.file, "application/json");
    if (said.code) copy(said.code, copier.current);
    setTold(said.review ? null : said);
  });
  useLayoutEffect(() => void (told && answer.current.scrollIntoView({ block: "nearest" })), [told]);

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
          <header>
            <h2>Send my play</h2>
            <IconButton label="Close" path={CLOSE} onClick={() => dialog.current.close()} />
          </header>
          <p>
            The designer can learn a lot from how you played. Make a file or a code here, and pass it on
            yourself. This page sends nothing.
          </p>
          <label>
            Your name, if you like
            <input
              type="text"
              autocomplete="nickname"
              maxLength={review.name}
              value={notes.name}
              onInput={(event) => note({ name: event.currentTarget.value })}
            />
          </label>
          <div class="pk-sending-levels">
            {[...levels].map(([level, heading]) => (
              <label key={level}>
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
          </div>
          <p class="pk-caption">
            <strong>What is in the file or code? </strong>
            {review.holds}
          </p>
          <div class="pk-row">
            <Button class="pk-primary" onClick={() => ask("file")}>
              Save a file
            </Button>
            <Button ref={copier} onClick={() => ask("code")}>
              Copy a code
            </Button>
          </div>
          <div ref={answer} class="pk-sending-answer" role="status">
            {told?.working && <p class="pk-caption">Working…</p>}
            {told?.refusal && <p class="pk-sending-refusal">{told.refusal}</p>}
            {told?.file && (
              <p>
                Look for {fileName(title, notes.name)} among your downloads. If it is not there, copy a code
                instead.
              </p>
            )}
            {told?.code && (
              <>
                <p>
                  Paste this into a chat or a mail.
                  {told.code.length > LONG_CODE && " It is long, so if it is cut short, send the file."}
                </p>
                <textarea
                  rows={3}
                  readOnly
                  aria-label="Your code"
                  value={told.code}
                  onFocus={(event) => event.currentTarget.select()}
                />
              </>
            )}
          </div>
        </dialog>
      </Slot>
    </>
  );
}
