import { createPortal } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { overlays } from "../../board/board.js";
import { Mark } from "../../board/overlays/marks.js";
import { h, plural } from "../../dom.js";
import { Button, CLOSE, Fault, Fold, IconButton, Slot, Tick, useBench, useWanted } from "../parts.js";

const MOVES_SHOWN = 12;

/** A picture over the board, and a row of buttons, while a solution is stepped through. */
function Tour({ stop: { solution, step, picture }, moves }) {
  const { send, root } = useBench();
  const { tour } = overlays.get(root);
  const holder = useMemo(() => h("div.pk-slot"), []);
  const forward = useRef(null);
  const [wanted, request] = useWanted(step, (to) => send("tour", { solution, step: to }));
  const go = (to) => request(Math.max(0, Math.min(to, moves.length)));
  useLayoutEffect(() => tour.show(picture, holder), [solution, step]);
  useLayoutEffect(() => {
    holder.parentElement.scrollIntoView({ block: "nearest" });
    forward.current.focus({ preventScroll: true });
  }, [solution]);
  useLayoutEffect(() => tour.hide, []);

  function onKeyDown(event) {
    const to = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1, Home: 0, End: moves.length }[event.key];
    if (event.key === "Escape") send("return");
    else if (to !== undefined) go(to);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  const where = step ? `move ${step} of ${moves.length}: ${moves[step - 1]}` : "at the start";
  return createPortal(
    <div class="pk-tour-bar" role="group" aria-label="A solution" onKeyDown={onKeyDown}>
      <IconButton label="Previous move" path="M15 5l-7 7 7 7" off={!step} onClick={() => go(wanted - 1)} />
      <IconButton
        ref={forward}
        label="Next move"
        path="M9 5l7 7-7 7"
        off={step >= moves.length}
        onClick={() => go(wanted + 1)}
      />
      <p role="status">
        <strong>
          Solution {solution + 1}, {where}{" "}
        </strong>
        <br />
        <small>{picture.set.status}</small>
      </p>
      <IconButton label="Back to your play" path={CLOSE} onClick={() => send("return")} />
    </div>,
    holder,
  );
}

export default function Explain({ model, send, root, designer }) {
  const [on, ask] = useWanted(model.on, (on) => send("ask", { on }));
  const shown = on && designer ? model : {};
  const { fault, summary, moves, line, ideas, solutions, tour } = shown;
  useLayoutEffect(() => overlays.get(root).marks.set(shown.spots ? shown : null), [model, on, designer]);
  // Whoever is handed the player's view must find nothing of it.
  const before = useRef(designer);
  useLayoutEffect(() => {
    if (before.current && !designer && on) ask(false);
    before.current = designer;
  }, [designer]);

  const state = !shown.on ? "off" : shown.done || fault ? "done" : "working";
  return (
    <Slot name="guide">
      <Fold name="explain" title="Explain" data-state={state}>
        <Tick checked={on} onTick={ask}>
          Explain this level (it spoils)
        </Tick>
        {!on && (
          <p class="pk-caption">
            Each move is marked as winning, slower or fatal, and you can step through the solutions.
          </p>
        )}
        {fault && <Fault fault={fault} role="alert" />}
        {!fault && summary && <p role="status">{summary}</p>}
        {moves?.length > 0 && (
          <ul aria-label="The moves from here">
            {moves.map(([move, kind, words]) => (
              <li class="pk-line">
                <Mark kind={kind} />
                <span>
                  <b>{move}</b> {words}
                </span>
              </li>
            ))}
          </ul>
        )}
        {line && <strong>{line}</strong>}
        {!fault && ideas && <p>{ideas}</p>}
        {solutions?.map((played, solution) => (
          <Button
            class="pk-solution"
            title="Step through it"
            aria-current={solution === tour?.solution || undefined}
            onClick={() => send("tour", { solution, step: 0 })}
          >
            <strong>
              Solution {solution + 1}: {plural(played.length, "move")}
            </strong>
            <small>
              {played.slice(0, MOVES_SHOWN).join(", ") + (played.length > MOVES_SHOWN ? ", …" : "")}
            </small>
          </Button>
        ))}
        {solutions?.[tour?.solution] && <Tour stop={tour} moves={solutions[tour.solution]} />}
      </Fold>
    </Slot>
  );
}
