// What panes are made of. A pane is a Preact component that puts its parts in the frame's slots.

import { createContext, createPortal } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { copy, h, latestOnly } from "../dom.js";

export const Bench = createContext(null);
export const useBench = () => useContext(Bench);

export const CLOSE = "M7 7l10 10M17 7L7 17";
const SOUND = "M4 10v4h4l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6.5a8 8 0 0 1 0 11";

/** Call `listener` with whatever the session's half of this pane, or of another, says once. */
export function useTold(listener, pane = "") {
  const { listeners, name } = useBench();
  listeners[pane || name] = listener;
}

/** Listen to an element or the window for as long as the pane is shown. */
export function useEvent(target, name, listener) {
  const { signal } = useBench();
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    target.addEventListener(name, (event) => latest.current(event), { capture: true, signal });
  }, []);
}

/** What a control should show, and a way to change it. A new value is shown until the session has answered. */
export function useWanted(value, send) {
  const [wanted, setWanted] = useState(null);
  const latest = useRef(send);
  latest.current = send;
  const change = useMemo(() => {
    const request = latestOnly((next) => latest.current(next));
    let waiting = 0;
    return async (next) => {
      setWanted({ next });
      waiting += 1;
      await request(next);
      waiting -= 1;
      if (!waiting) setWanted(null);
    };
  }, []);
  return [wanted ? wanted.next : value, change];
}

/** Draws its children in one of the frame's slots, after those that came before. */
export function Slot({ name, children }) {
  const { slots } = useBench();
  const holder = useMemo(() => slots[name].appendChild(h("div.pk-slot")), []);
  useLayoutEffect(() => () => holder.remove(), []);
  return createPortal(children, holder);
}

/**
 * A message in the news, where one is shown at a time. Give it another `key` to make it new again.
 * With `dismiss`, it has a button of that name that takes it away.
 */
export function Message({ kind, dismiss = "", children, class: more = "", ...attributes }) {
  const { news, focusBoard } = useBench();
  const element = useRef(null);
  const [dismissed, setDismissed] = useState(false);
  useLayoutEffect(() => (dismissed ? focusBoard() : news.post(kind, element.current)), [dismissed]);
  if (dismissed) return null;
  return (
    <Slot name="news">
      <div ref={element} class={`pk-item pk-${kind} ${more}`} role="status" {...attributes}>
        {dismiss && (
          <IconButton
            class="pk-quiet pk-dismiss"
            label={dismiss}
            path={CLOSE}
            onClick={() => setDismissed(true)}
          />
        )}
        {children}
      </div>
    </Slot>
  );
}

/** A tab of its own. Which one is open is the affair of tabs.js. */
export function Tab({ name, title, slot = "tabs", children, onOpen = undefined, ...attributes }) {
  return (
    <Slot name={slot}>
      <details class={`pk-card pk-${name}`} onToggle={(e) => onOpen?.(e.currentTarget.open)} {...attributes}>
        <summary>{title}</summary>
        <div class="pk-card-body" tabIndex={0} role="group" aria-label={`${title} pane`}>
          {children}
        </div>
      </details>
    </Slot>
  );
}

/** A guest's tab. The host has four tabs already, so there it is a fold in the tab "Play". */
export function GuestTab({ guest, name, title, children, onOpen = undefined, ...attributes }) {
  if (guest) return <Tab {...{ name, title, children, onOpen }} {...attributes} />;
  return (
    <Slot name="guide">
      <details class={`pk-group pk-${name}`} onToggle={(e) => onOpen?.(e.currentTarget.open)} {...attributes}>
        <summary>{title}</summary>
        <div class="pk-stack">{children}</div>
      </details>
    </Slot>
  );
}

/** A part of a tab that the designer unfolds. */
export function Fold({ name, title, children, ...attributes }) {
  return (
    <details class={`pk-group pk-designers pk-${name}`} {...attributes}>
      <summary>{title}</summary>
      <div class="pk-stack">{children}</div>
    </details>
  );
}

/** Unlike `disabled`, `off` keeps the focus, which would otherwise fall back to the notebook and its shortcuts. */
export const Button = ({ off = undefined, ...attributes }) => (
  <button type="button" aria-disabled={off} {...attributes} />
);

/** A button in the news. Once it has done its work, the keys go back to the board. */
export function Reply({ act, ...attributes }) {
  const { focusBoard } = useBench();
  const onClick = () => {
    act();
    focusBoard();
  };
  return <Button onClick={onClick} {...attributes} />;
}

/** A checkbox. Its label is what a finger aims at, so it has one even with no words. */
export const Tick = ({ children = null, onTick = undefined, ...attributes }) => (
  <label>
    <input type="checkbox" onChange={(event) => onTick?.(event.currentTarget.checked)} {...attributes} />
    {children}
  </label>
);

export const Icon = ({ path }) => (
  <svg class="pk-icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={path} />
  </svg>
);

export const IconButton = ({ label, path, class: more = "", ...attributes }) => (
  <Button class={`pk-icon-button ${more}`} aria-label={label} title={label} {...attributes}>
    <Icon path={path} />
  </Button>
);

export const SoundSwitch = ({ on, set }) => (
  <IconButton
    class="pk-quiet pk-switch"
    label="Sound"
    path={SOUND}
    aria-pressed={on}
    onClick={() => set(!on)}
  />
);

export const CopyButton = ({ text, ...attributes }) => (
  <Button onClick={(event) => copy(text, event.currentTarget)} {...attributes} />
);

/** A field whose typing is left alone until it is entered. With `keep`, it stays then too, to be put right. */
export function Field({ value, onEnter, keep = false, lines = false, ...attributes }) {
  const [typed, setTyped] = useState(null);
  const [editing, setEditing] = useState(false);
  const shared = {
    value: editing || keep ? (typed ?? value) : value,
    spellcheck: false,
    onInput(event) {
      setTyped(event.currentTarget.value);
      setEditing(true);
    },
    async onChange(event) {
      await onEnter(event.currentTarget.value);
      setEditing(false);
    },
    ...attributes,
  };
  return lines ? <textarea class="pk-code" wrap="off" {...shared} /> : <input type="text" {...shared} />;
}

/** An exception: what it says, where it came from, and that line of code. */
export const Fault = ({ fault: { message, where = "", code = "" }, ...attributes }) => (
  <div class="pk-stack" {...attributes}>
    <strong data-tone="bad">{message}</strong>
    {where && <span>{where}:</span>}
    {code && <code class="pk-chip">{code}</code>}
  </div>
);

/** Text that scrolls by itself, and so must be reachable by keyboard. */
export const Listing = ({ label, children }) => (
  <pre class="pk-listing" tabIndex={0} role="group" aria-label={label}>
    {children}
  </pre>
);

export const onEnter = (act) => (event) => event.key === "Enter" && act(event.currentTarget);

export const dateOf = (seconds) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
