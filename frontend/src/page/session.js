// Starts the session in a web worker, and carries messages to and from it as link.js asks.

import { runtimeFiles, unpacked } from "./runtime.js";

export const pageKey = (game, name) => `puzzlekit page ${game} ${name}`;

/** How far the bar has gone when the files have arrived, and when Python has started. */
const ARRIVED = 0.6;
const STARTED = 0.85;
const FAILURES = {
  network:
    "The game could not download Python, which it runs on, from cdn.jsdelivr.net. Check your connection, and try again.",
  damaged:
    "The Python that arrived was not the one that this game expects, so it was not run. Try again later.",
  python: "This browser could not start the game. It needs a recent Chrome, Edge, Firefox or Safari.",
  game: "The game could not start. Its designer would like to know.",
  differs:
    "This game does not play here as it did for its designer, who would like to know. A rule may depend on the order of a set, or on a sum of decimals.",
  play: "The game has stopped. Your play is kept as far as this browser allows.",
  elsewhere: "You have played on in another tab. Try again to bring that play here.",
};

/** The model for `render`, or null if the cover has had to say why there is none. */
export async function startSession(data, kept, cover) {
  let stage = "python";
  try {
    const arriving = runtimeFiles(data.runtime, (part) => cover.progress(ARRIVED * part, "Loading…")).catch(
      (error) => {
        stage = error.damaged ? "damaged" : "network";
        throw error;
      },
    );
    const starting = unpacked("worker").then(
      (script) => new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))),
    );
    const [worker, contents, runtime] = await Promise.all([starting, unpacked("files"), arriving]);
    cover.progress(ARRIVED, "Starting…");
    const { files, folders, setting } = data;
    worker.postMessage(
      { runtime, abi: data.runtime.abi, files, contents, folders, setting, kept },
      [contents, ...Object.values(runtime)].map((bytes) => bytes.buffer),
    );
    return await carrier(worker, data.key, cover);
  } catch (error) {
    console.warn(error);
    cover.fail(FAILURES[stage]);
    return null;
  }
}

function carrier(worker, name, cover) {
  const listeners = new Set();
  const model = {
    get: (trait) => ({ _name: name, _view: "player" })[trait],
    send: (message) => worker.postMessage(JSON.stringify(message)),
    on: (_, listener) => listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
  };
  const hear = (message) => {
    for (const listener of listeners) listener(message);
  };
  return new Promise((resolve, reject) => {
    const stop = (reason) => {
      worker.terminate();
      hear({ closed: FAILURES[reason] });
      cover.fail(FAILURES[reason]);
      resolve(null);
    };
    // Two tabs that both played on would each write over the other's attempts.
    addEventListener("storage", (event) => {
      if (event.key === pageKey(name, "play") && event.newValue) stop("elsewhere");
    });
    worker.onerror = reject;
    worker.onmessage = ({ data }) => {
      if (typeof data === "string") hear(JSON.parse(data));
      else if (data.reached === "game") cover.progress(STARTED, "Setting up the board…");
      else if (data.reached === "play") resolve(model);
      else stop(data.failed);
    };
  });
}
