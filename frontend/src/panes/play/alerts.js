import { Fault, Message } from "../parts.js";

export default function Alerts({ model: { fault, notice } }) {
  return (
    <>
      {fault && (
        <Message kind="fault" data-tone="bad" role="alert">
          <Fault fault={fault} />
          <span>The position is as it was.</span>
        </Message>
      )}
      {notice && (
        <Message kind="notice" data-tone="unsure" key={notice}>
          {notice}
        </Message>
      )}
    </>
  );
}
