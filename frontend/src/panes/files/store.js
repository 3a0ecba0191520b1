// Shows the session's store what this browser keeps, and writes what it is told to. It reads none of it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Slot, useEvent, useTold } from "../parts.js";
import * as bytes from "./bytes.js";

const NOT_KEPT =
  "This browser would not keep a copy of your play, progress or drawings. Its storage is full or switched off.";

const within = (groups, key) => groups.some((group) => key === group || key.startsWith(`${group} `));

export default function Store({ model: { wanted, trouble }, send }) {
  const kept = useRef({ known: [], unwritten: [] }).current;
  const [full, setFull] = useState(false);

  function recall(keys) {
    if (!keys.length) return;
    const all = bytes.keys().map((key) => [key, bytes.read(key) ?? ""]);
    send("recall", {
      keys,
      texts: Object.fromEntries(all.filter(([key]) => within(keys, key))),
      lengths: Object.fromEntries(all.map(([key, text]) => [key, text.length])),
    });
  }
  useEvent(window, "storage", ({ key }) => key && recall(wanted.filter((group) => within([group], key))));
  useLayoutEffect(() => {
    recall(wanted.filter((group) => !kept.known.includes(group)));
    kept.known = wanted;
  }, [wanted]);
  useTold((changes) => {
    const waiting = Object.entries({ ...Object.fromEntries(kept.unwritten), ...changes });
    kept.unwritten = waiting.filter(([key, text]) => !bytes.write(key, text));
    setFull(kept.unwritten.length > 0);
  });

  // The designer's view opens on the rules, and the player's has no such tab.
  const words = trouble || (full && NOT_KEPT);
  return ["guide", "rules"].map((name) => (
    <Slot name={name}>
      {words && (
        <p class="pk-caption" data-tone="bad" role="status">
          {words}
        </p>
      )}
    </Slot>
  ));
}
