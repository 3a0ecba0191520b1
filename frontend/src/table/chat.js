import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { GuestTab, Message, useTold } from "../panes/parts.js";
import { Entry } from "./entry.js";

const Said = ({ line: [, name, words] }) =>
  name ? (
    <>
      <b>
        <bdi>{name}</bdi>:{" "}
      </b>
      {words}
    </>
  ) : (
    <i class="pk-caption">{words}</i>
  );

/** A fold may be open inside a tab that is not. */
const inView = (element) => !element.closest("details:not([open])");

export default function Chat({ model, models, send }) {
  const [log, field] = [useRef(null), useRef(null)];
  const lines = model?.lines ?? [];
  const last = lines.at(-1)?.[0] ?? 0;
  /** The number of the last line that was there to be seen. */
  const [seen, setSeen] = useState(last);
  const unseen = last > seen && !inView(log.current);
  const atEnd =
    log.current && log.current.scrollHeight - log.current.scrollTop - log.current.clientHeight < 40;
  const toEnd = () => log.current.scrollTo(0, log.current.scrollHeight);
  useLayoutEffect(() => void (atEnd && toEnd()), [last]);
  useTold(() => {
    field.current.value = "";
    toEnd();
  });
  function onOpen() {
    setSeen(last);
    toEnd();
  }
  return (
    <>
      <GuestTab
        guest={models.lobby?.you}
        name="chat"
        title="Chat"
        hidden={!model}
        data-attention={unseen || undefined}
        onOpen={onOpen}
      >
        <div ref={log} class="pk-stack pk-chat-lines" role="log" aria-label="Chat" tabIndex={0}>
          {lines.map((line) => (
            <p key={line[0]}>
              <Said line={line} />
            </p>
          ))}
        </div>
        <Entry
          field={field}
          enter={(text) => text.trim() && send("say", { text })}
          button="Send"
          maxLength={300}
          placeholder="Say something"
          aria-label="Chat message"
        />
      </GuestTab>
      {unseen && last !== model.outdated && (
        <Message kind="said">
          <Said line={lines.at(-1)} />
        </Message>
      )}
    </>
  );
}
