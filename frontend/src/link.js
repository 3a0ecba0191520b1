// This view's end of the conversation with the session. Every view on every page may hear every message,
// and takes those that name it.
//
// `model` carries the messages. In a notebook it is the widget's model. Any other front end needs only this:
//
//   get(name)                   "_name": text that names this play. "_view": "designer" or "player".
//   send(message)               Pass plain data to the session, in order. Throw if it has gone for good.
//   on("msg:custom", listener)  Call listener(message) for each message from the session, in order.
//   off("msg:custom", listener) Stop doing so.
//
// A carrier that has made a new connection passes on { reconnected: true }, and the view asks for everything.
//
// A message may be lost or arrive twice. The carrier may itself pass on { closed: true } when the session has
// gone for good, or { closed: "words" } to say what the player should do. Only a canvas board, which only a
// notebook has, asks for more: `widget_manager`.

import { h, uniqueId } from "./dom.js";

/** How long to wait for an answer before asking again: at first, and at most. A busy kernel is never given up. */
const PATIENCE_MS = [2000, 30000];
const CLOSED = "This board is no longer running. Run the cell again to play.";

export function connect({ model, root, signal, show, offer }) {
  const view = uniqueId();
  const storageKey = `puzzlekit seat ${model.get("_name")}`;
  const person = whoThisIs();
  const unanswered = new Map();
  let sent = 0;
  /** The hellos whose answer would do as a whole picture. While there are any, no patch is of use. */
  let greetings = [];
  let serial = 0;
  let reminder = 0;
  let closed = false;

  const link = {
    seat: Number(storage()?.getItem(storageKey)) || null,
    /** Whether the player picked this seat, rather than being shown whoever is to move. */
    pinned: Boolean(storage()?.getItem(storageKey)),

    /** Whether this view has no seat, and is shown only the public side of `seat`. */
    watching: false,

    /** Resolves once the session has dealt with the message and its answer is shown. */
    send(to, verb, values = {}) {
      if (!post({ n: ++sent, to, do: verb, with: values })) return Promise.resolve();
      if (!unanswered.size) remindIn(PATIENCE_MS[0]);
      root.dataset.busy = "";
      return new Promise((resolve) => unanswered.set(sent, resolve));
    },

    /** Whether the session has answered all that this view has said. */
    settled: () => !closed && !unanswered.size,

    sit(seat, pin = true) {
      link.seat = seat;
      link.pinned = pin;
      link.watching = false;
      if (pin) storage()?.setItem(storageKey, seat);
      else storage()?.removeItem(storageKey);
      hello();
    },
  };

  function post(message) {
    try {
      if (!closed) model.send({ view, person, seat: link.watching ? null : link.seat, ...message });
    } catch {
      end(CLOSED);
    }
    return !closed;
  }

  function hello() {
    greetings = [];
    greet();
  }

  function greet() {
    greetings.push(sent + 1);
    link.send("workbench", "hello", { ahead: true, sit: link.pinned });
  }

  /** A move is never sent twice. If its answer was lost, the gap shows in the serial of the next. */
  function remindIn(wait) {
    clearTimeout(reminder);
    reminder = setTimeout(() => {
      remindIn(Math.min(2 * wait, PATIENCE_MS[1]));
      if (greetings.length) greet();
      else link.send("workbench", "here");
    }, wait);
  }

  function receive(message) {
    // Another view has opened, and the session wants to know which of the earlier ones are still there.
    if (message.roll) return post({ do: "here" });
    if (message.closed && (message.view ?? view) === view)
      return end(message.closed === true ? CLOSED : message.closed);
    if (message.reconnected) return hello();
    if (message.view !== view) return;
    if (greetings.length) {
      if (!greetings.includes(message.ack)) return;
      greetings = [];
    } else if (message.serial <= serial) return;
    // Jupyter drops messages that come too fast, and a patch is useless without those before it.
    else if (message.serial > serial + 1) return hello();
    serial = message.serial;
    link.seat = message.seat;
    if (message.ahead) offer(message.ahead);
    else show({ panes: {}, ...message });
    if (message.ack) answered(message.ack);
  }

  function answered(last) {
    for (const [n, resolve] of unanswered) {
      if (n > last) break;
      unanswered.delete(n);
      resolve();
    }
    if (unanswered.size) return remindIn(PATIENCE_MS[0]);
    clearTimeout(reminder);
    delete root.dataset.busy;
  }

  function stop() {
    closed = true;
    model.off("msg:custom", receive);
    answered(sent);
  }

  function end(words) {
    if (closed) return;
    stop();
    root.dataset.closed = "";
    // The first message may fail before the workbench is built.
    queueMicrotask(() => {
      if (!root.classList.contains("pk-live")) root.querySelector(".pk-waiting").textContent = words;
      else root.querySelector(".pk-stage").append(h("p.pk-closed", { role: "alert" }, words));
    });
  }

  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => post({ do: "bye" }) && stop());
  hello();
  return link;
}

/** One browser is one person, however many views they open. */
function whoThisIs() {
  const key = "puzzlekit person";
  try {
    if (!localStorage.getItem(key)) localStorage.setItem(key, uniqueId());
    return localStorage.getItem(key);
  } catch {
    globalThis[Symbol.for(key)] ??= uniqueId();
    return globalThis[Symbol.for(key)];
  }
}

function storage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}
