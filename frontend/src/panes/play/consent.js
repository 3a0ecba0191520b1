import { useLayoutEffect, useState } from "preact/hooks";
import { Button, Message, useBench } from "../parts.js";

function Reply({ verb, values = {}, ...attributes }) {
  const { send, focusBoard } = useBench();
  const reply = () => {
    send(verb, values);
    focusBoard();
  };
  return <Button onClick={reply} {...attributes} />;
}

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
    <Message kind="consent" role="alert">
      <span>{asked || !waiting ? text : `${text} Waiting for ${waiting}.`}</span>
      {asked && (
        <Reply class="pk-primary" verb="answer" values={{ number, yes: true }}>
          Agree
        </Reply>
      )}
      {asked && (
        <Reply verb="answer" values={{ number, yes: false }}>
          Say no
        </Reply>
      )}
      {mine && <Reply verb="withdraw">Never mind</Reply>}
      {mine && (overdue || !waiting) && <Reply verb="insist">Go ahead without them</Reply>}
    </Message>
  );
}

export default function Consent({ model: { request, warning } }) {
  return (
    <>
      {request && <Request key={request.number} request={request} />}
      {warning && (
        <Message kind="consent" role="alert">
          <span>{warning}</span>
          <Reply class="pk-primary" verb="confirm" values={{ yes: true }}>
            Go ahead
          </Reply>
          <Reply verb="confirm" values={{ yes: false }}>
            Not yet
          </Reply>
        </Message>
      )}
    </>
  );
}
