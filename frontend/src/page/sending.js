// "Send my play": a form that ends in a file or a code. The player passes that on, and the page sends nothing.

import { copy, fill, h, icon, iconButton } from "../dom.js";
import * as bytes from "../panes/files/bytes.js";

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

export function createSending({ title, notesKey, send, focusBoard }) {
  const notes = readNotes(notesKey);
  const holds = h("p.pk-caption");
  const answer = h("div.pk-sending-answer", { role: "status" });
  const levels = h("div.pk-sending-levels");
  const name = h("input", { type: "text", autocomplete: "nickname", value: notes.name });
  const fileButton = h("button.pk-primary", { onclick: () => ask("file") }, "Save a file");
  const codeButton = h("button", { onclick: () => ask("code") }, "Copy a code");
  const dialog = h(
    "dialog.pk-sending",
    { "aria-label": "Send my play", onclose: () => focusBoard() },
    h(
      "header",
      {},
      h("h2", {}, "Send my play"),
      iconButton("Close", "M7 7l10 10M17 7L7 17", () => dialog.close()),
    ),
    h(
      "p",
      {},
      "The designer can learn a lot from how you played. Make a file or a code here, and pass it on yourself. This page sends nothing.",
    ),
    h("label", {}, "Your name, if you like", name),
    levels,
    holds,
    h("div.pk-row", {}, fileButton, codeButton),
    answer,
  );
  const button = h(
    "button.pk-send",
    { onclick: () => send("review") },
    icon("M21 3L3 10.5l7 3.5 3.5 7zM21 3L10 14"),
    h("span", {}, "Send my play"),
  );

  function noted() {
    notes.name = name.value;
    bytes.write(notesKey, JSON.stringify(notes));
    fill(answer);
  }
  name.addEventListener("input", noted);

  async function ask(kind) {
    const working = h("p.pk-caption", {}, "Working…");
    const comments = Object.entries(notes.comments).map(([level, [, words]]) => [level, words]);
    fill(answer, working);
    await send("report", { kind, name: name.value, comments: Object.fromEntries(comments) });
    working.remove();
  }

  function open(review) {
    const commented = Object.entries(notes.comments).map(([level, [heading]]) => [level, heading]);
    const fields = [...new Map([...review.levels, ...commented])].map(([level, heading]) => {
      const box = h("textarea", { rows: 2, maxlength: review.comment }, notes.comments[level]?.[1] ?? "");
      box.addEventListener("input", () => {
        if (box.value.trim()) notes.comments[level] = [heading, box.value];
        else delete notes.comments[level];
        noted();
      });
      return h("label", {}, heading ? `Comments on ${heading}` : "Comments", box);
    });
    name.maxLength = review.name;
    fill(levels, fields);
    fill(answer);
    fill(holds, h("strong", {}, "What is in the file or code? "), review.holds);
    if (!dialog.open) dialog.showModal();
  }

  function download(text) {
    const words = [title, name.value, "play"]
      .join(" ")
      .replaceAll("'", "")
      .match(/[\p{L}\p{N}]+/gu);
    const file = `${words.join("-").toLowerCase().slice(0, 100)}.json`;
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    h("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return h("p", {}, `Look for ${file} among your downloads. If it is not there, copy a code instead.`);
  }

  function showCode(code) {
    const box = h("textarea", { rows: 3, readonly: true, "aria-label": "Your code" }, code);
    box.addEventListener("focus", () => box.select());
    copy(code, codeButton);
    const long = code.length > LONG_CODE ? " It is long, so if it is cut short, send the file." : "";
    return [h("p", {}, `Paste this into a chat or a mail.${long}`), box];
  }

  function receive({ review, file, code, refusal }) {
    if (review) return open(review);
    fill(answer, file ? download(file) : code ? showCode(code) : h("p.pk-sending-refusal", {}, refusal));
    answer.scrollIntoView({ block: "nearest" });
  }

  return { button, dialog, receive };
}
