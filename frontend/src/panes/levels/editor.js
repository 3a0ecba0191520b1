import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, CopyButton, Icon, Listing, Slot, useEvent } from "../parts.js";

export default function Editor({ model, send, root, focusBoard }) {
  const editing = Boolean(model?.editing);
  useLayoutEffect(() => void root.toggleAttribute("data-editing", editing), [editing]);

  // The board would take these keys to the play, which is out of sight.
  useEvent(root, "keydown", (event) => {
    if (!editing || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (event.target.matches("textarea, input[type=text], input[type=number]")) return;
    const names = [event.key.toLowerCase(), event.code.replace("Key", "").toLowerCase()];
    const key = names.find((name) => name === "z" || name === "y");
    if (!key) return;
    event.preventDefault();
    event.stopPropagation();
    send("step", { by: key === "y" || event.shiftKey ? 1 : -1 });
  });

  const pressed = useRef(false);
  function pointer(down) {
    if (down || pressed.current) send("stroke", { down });
    pressed.current = down;
  }
  useEvent(root, "pointerdown", (event) => editing && event.target.closest(".pk-stage") && pointer(true));
  useEvent(window, "pointerup", () => pointer(false));
  useEvent(window, "pointercancel", () => pointer(false));

  const [advising, setAdvising] = useState(false);
  const toggle = () => send("toggle").then(focusBoard);
  const words = editing ? "Play the level" : "Edit the level";
  const step = (word, keys, by, possible) => (
    <Button aria-label={`${word} stroke`} title={keys} off={!possible} onClick={() => send("step", { by })}>
      {word} <span class="pk-roomy">stroke</span>
    </Button>
  );
  return (
    <>
      <Slot name="header">
        {model && (
          <Button class="pk-quiet pk-designers" title={words} onClick={toggle}>
            <Icon path="M5 19l1-4L16 5l3 3L9 18zM14 7l3 3" />
            <span class="pk-roomy">{words}</span>
          </Button>
        )}
      </Slot>
      <Slot name="below">
        {editing && (
          <div class="pk-row pk-strokes">
            {step("Undo", "Ctrl+Z", -1, model.undo)}
            {step("Redo", "Ctrl+Y", 1, model.redo)}
            <Button class="pk-ask-advice" aria-expanded={advising} onClick={() => setAdvising(!advising)}>
              Advice
            </Button>
            <Button class="pk-primary" onClick={toggle}>
              Play it
            </Button>
          </div>
        )}
      </Slot>
      <Slot name="guide">
        {editing && (
          <div class="pk-stack">
            <Listing label="The level as text">{model.text}</Listing>
            <div class="pk-row">
              <CopyButton text={model.cell}>Copy as a cell</CopyButton>
              <CopyButton text={model.text}>Copy the text</CopyButton>
            </div>
          </div>
        )}
      </Slot>
    </>
  );
}
