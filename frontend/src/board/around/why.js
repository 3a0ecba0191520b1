// Why did that happen? A button for the designer, and a bar that steps through the last turn's beats.

import { Button, useEvent, useWanted } from "../../panes/parts.js";

const TITLE = "Step through the last turn";

export function Why({ scene: { beat, tells_beats }, stage, send }) {
  const [number, last = 1, told, rule, line] = beat ?? [];
  const [wanted, ask] = useWanted(number, (to) => send("why", { beat: to }));
  const go = (to) => ask(to === null ? null : Math.max(0, Math.min(to, last)));
  // While a beat is shown, the left and right arrows step, and Escape returns to the play.
  useEvent(stage, "keydown", (event) => {
    const to = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1, Escape: null }[event.key];
    if (!beat || to === undefined) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    go(to);
  });
  return (
    <div class="pk-why pk-designers" hidden={!tells_beats}>
      <Button class="pk-quiet pk-why-ask" title={TITLE} hidden={Boolean(beat)} onClick={() => go(1)}>
        Why?
      </Button>
      <div class="pk-why-bar" role="group" aria-label={TITLE} hidden={!beat}>
        <Button aria-label="Previous beat" off={!number} onClick={() => go(wanted - 1)}>
          ‹
        </Button>
        <Button aria-label="Next beat" off={number >= last} onClick={() => go(wanted + 1)}>
          ›
        </Button>
        <div role="status" title={`${told}\n${line}`}>
          <p>{number ? `${number} of ${last}. ${told}` : told}</p>
          <p>
            <b>{rule}</b> <code>{line}</code>
          </p>
        </div>
        <Button onClick={() => go(null)}>Done</Button>
      </div>
    </div>
  );
}
