// The carrier that link.js asks for, over a WebSocket that reconnects by itself.

import { seatKey } from "./seat_key.js";

const RETRY_MS = [400, 5000];
/** Well within the host's limit, so that a long drag or a held key is delayed and not refused. */
const PER_SECOND = 15;
const AT_ONCE = 40;
const MOST_BYTES = 4096;
/** A link is given up after this many beats in which nothing has come, though each one asks for an answer. */
const SILENT_BEATS = 3;
const BEAT_MS = 5000;

export function carrier(showConnected) {
  const listeners = new Set();
  const key = seatKey();
  let socket = null;
  let ready = false;
  let wait = RETRY_MS[0];
  let view = null;
  let waiting = [];
  let allowance = AT_ONCE;
  let silence = 0;
  const hear = (message) => {
    for (const listener of [...listeners]) listener({ ...message, view });
  };

  function open() {
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    silence = 0;
    socket.onopen = () => socket.send(JSON.stringify({ key: key.get() }));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      silence = 0;
      if (message.pong) return;
      if ("dismissed" in message) return end(message.dismissed);
      if (!("key" in message)) {
        wait = RETRY_MS[0];
        return hear(message);
      }
      key.set(message.key);
      // A move that was made on an old picture is not sent late.
      [ready, waiting] = [true, []];
      showConnected(true);
      hear({ reconnected: true });
    };
    socket.onclose = retry;
  }

  /** It does not wait for the closing handshake, which a silent link never finishes. */
  function drop() {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    [socket, ready] = [null, false];
  }

  function end(words) {
    drop();
    showConnected(false, words);
    hear({ closed: words });
  }

  function retry() {
    if (!ready) askWhy();
    drop();
    showConnected(false);
    setTimeout(open, wait * (1 + Math.random() / 2));
    wait = Math.min(2 * wait, RETRY_MS[1]);
  }

  async function askWhy() {
    const answer = await fetch(`reach?${new URLSearchParams({ origin: location.origin })}`).catch(() => null);
    if (answer?.status === 403) showConnected(false, await answer.text());
  }

  setInterval(() => {
    if (!socket) return;
    silence += 1;
    if (silence > SILENT_BEATS) retry();
    else if (ready) socket.send(JSON.stringify({ ping: true }));
  }, BEAT_MS);

  function flush() {
    for (; ready && waiting.length && allowance >= 1; allowance -= 1) socket.send(waiting.shift());
  }
  setInterval(() => {
    allowance = Math.min(AT_ONCE, allowance + PER_SECOND / 5);
    flush();
  }, 200);

  open();
  return {
    get: (name) => ({ _name: "table", _view: "player" })[name],
    on: (_, listener) => listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
    send({ view: from, seat, person, ...message }) {
      view = from;
      if (!ready || message.do === "bye") return;
      const text = JSON.stringify(message);
      // The host would close the socket. Without its values, the message is refused with a notice.
      waiting.push(new Blob([text]).size > MOST_BYTES ? JSON.stringify({ ...message, with: {} }) : text);
      flush();
    },
  };
}
