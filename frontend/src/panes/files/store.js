// Shows the session's store what this browser keeps, and writes what it is told to. It reads none of it.

import { h, setText } from "../../dom.js";
import * as bytes from "./bytes.js";

const NOT_KEPT =
  "This browser would not keep a copy of your play, progress or drawings. Its storage is full or switched off.";

const within = (groups, key) => groups.some((group) => key === group || key.startsWith(`${group} `));

export default function store({ slots, send, signal }) {
  const trouble = h("p.pk-best.pk-trouble", { role: "status" });
  slots.guide.append(trouble);
  let model = { wanted: [], trouble: "" };
  let unwritten = [];

  function recall(keys) {
    if (!keys.length) return;
    const all = bytes.keys().map((key) => [key, bytes.read(key) ?? ""]);
    send("recall", {
      keys,
      texts: Object.fromEntries(all.filter(([key]) => within(keys, key))),
      lengths: Object.fromEntries(all.map(([key, text]) => [key, text.length])),
    });
  }
  const elsewhere = ({ key }) => key && recall(model.wanted.filter((group) => within([group], key)));
  window.addEventListener("storage", elsewhere, { signal });

  const showTrouble = () => setText(trouble, model.trouble || (unwritten.length ? NOT_KEPT : ""));

  return {
    update(next) {
      const known = model.wanted;
      model = next;
      recall(model.wanted.filter((group) => !known.includes(group)));
      showTrouble();
    },
    receive(changes) {
      const waiting = Object.entries({ ...Object.fromEntries(unwritten), ...changes });
      unwritten = waiting.filter(([key, text]) => !bytes.write(key, text));
      showTrouble();
    },
  };
}
