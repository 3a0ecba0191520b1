import { useLayoutEffect, useState } from "preact/hooks";
import { Message, Reply, useBench } from "../parts.js";

function Request({ request: { number, text, waiting, patience, asked, mine } }) {
  const { send } = useBench();
  const [overdue, setOverdue] = useState(false);
  useLayoutEffect(() => {
    if (asked) send("seen", { number });
  }, [asked]);
  useLayoutEffect(() => {
    setOverdue(false);
    if (patience === null) return;
    const timer = setTimeout(() => setOverdue(true), 1000 * patience);
    return () => clearTimeout(timer);
  }, [patience]);
  return (
    <Message kind="consent" class="pk-row" data-tone="unsure" role="alert">
      <span class="pk-grow">{asked || !waiting ? text : `${text} Waiting for ${waiting}.`}</span>
      {asked && (
        <Reply class="pk-primary" act={() => send("answer", { number, yes: true })}>
          Agree
        </Reply>
      )}
      {asked && <Reply act={() => send("answer", { number, yes: false })}>Say no</Reply>}
      {mine && <Reply act={() => send("withdraw", {})}>Never mind</Reply>}
      {mine && (overdue || !waiting) && <Reply act={() => send("insist", {})}>Go ahead without them</Reply>}
    </Message>
  );
}

export default function Consent({ model: { request, warning }, send }) {
  return (
    <>
      {request && <Request key={request.number} request={request} />}
      {warning && (
        <Message kind="consent" class="pk-row" data-tone="unsure" role="alert">
          <span class="pk-grow">{warning}</span>
          <Reply class="pk-primary" act={() => send("confirm", { yes: true })}>
            Go ahead
          </Reply>
          <Reply act={() => send("confirm", { yes: false })}>Not yet</Reply>
        </Message>
      )}
    </>
  );
}
