import { useState } from "preact/hooks";
import { Answer } from "../files/transfer.js";
import { Button, CopyButton, dateOf, Field, Fold, Listing, Slot, useTold } from "../parts.js";

const TONES = { "+": "good", "-": "bad" };

function Opened({ row: { key, name, note }, opened: { cell, against, diff }, current, pinned, ask, told }) {
  return (
    <div class="pk-stack">
      <div class="pk-row">
        <Button off={current} onClick={() => ask("back", { key })}>
          Go back
        </Button>
        <Button onClick={() => ask("pin", { key, pinned: !pinned })}>
          {pinned ? "Unpin" : "Pin as baseline"}
        </Button>
        <CopyButton text={cell}>Copy as a cell</CopyButton>
      </div>
      {told && <Answer told={told} />}
      <Field
        aria-label="Name of these rules"
        placeholder="Name"
        maxLength={80}
        value={name}
        onEnter={(name) => ask("name", { key, name })}
      />
      <Field
        aria-label="Note on these rules"
        placeholder="Why you tried it"
        maxLength={2000}
        value={note}
        onEnter={(note) => ask("note", { key, note })}
      />
      {against && <p class="pk-caption">Against {against}:</p>}
      {diff.length > 0 && (
        <Listing label="What differs">
          {diff.map((line) => (
            <div data-tone={TONES[line[0]]}>{line}</div>
          ))}
        </Listing>
      )}
    </div>
  );
}

export default function Tried({ model: { rows = [], pinned, current, opened }, send }) {
  const [told, setTold] = useState(null);
  useTold(setTold);
  function ask(verb, values) {
    setTold(null);
    return send(verb, values);
  }
  const item = (row) => {
    const open = row.key === opened?.key;
    const marks = [row.key === current && "on the board", row.key === pinned && "baseline", row.result];
    return (
      <li key={row.key} aria-current={row.key === current || undefined}>
        <Button
          class="pk-link"
          aria-expanded={open}
          title={row.call}
          onClick={() => ask("open", { key: open ? "" : row.key })}
        >
          {row.name || row.call}
        </Button>
        <p class="pk-caption">
          {[...marks, row.when && dateOf(row.when), !open && row.note].filter(Boolean).join(" · ")}
        </p>
        {open && (
          <Opened
            row={row}
            opened={opened}
            current={row.key === current}
            pinned={row.key === pinned}
            ask={ask}
            told={told}
          />
        )}
      </li>
    );
  };
  return (
    <Slot name="rules">
      <Fold name="tried" title={["Rules you have tried ", <small>{rows.length}</small>]}>
        <ul>{rows.map(item)}</ul>
      </Fold>
    </Slot>
  );
}
