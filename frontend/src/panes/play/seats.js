import { useLayoutEffect } from "preact/hooks";
import { Button, Slot } from "../parts.js";

export default function Seats({ model, send, link, focusBoard }) {
  // In a hot seat, the board turns to whoever is to move, unless another page has that seat.
  useLayoutEffect(() => {
    if (!model) return;
    link.watching = model.watching;
    const [next] = model.toMove;
    const free = next && !model.bots[next] && !model.watched.includes(next) && !model.shared;
    if (model.takeTurns && !link.pinned && !model.toMove.includes(link.seat) && free) link.sit(next, false);
  }, [model]);
  if (!model) return null;
  const { players, toMove, people, bots, watching, mayHand } = model;

  function seatButton(seat) {
    const moving = toMove.includes(seat);
    const sit = () => {
      link.sit(seat);
      focusBoard();
    };
    return (
      <Button
        class="pk-seat"
        aria-pressed={seat === link.seat && !watching}
        data-seat={seat}
        title={moving ? "May move" : "Waiting"}
        onClick={sit}
      >
        <span class="pk-turn" data-moving={moving || undefined} aria-hidden="true" />
        Seat {seat}
        {people[seat] && <small>{people[seat]}</small>}
        {bots[seat] && <small>{bots[seat]} bot</small>}
        <span class="pk-unseen">{moving ? ", may move" : ", waiting"}</span>
      </Button>
    );
  }

  return (
    <Slot name="above">
      <div class="pk-line pk-seating">
        <div class="pk-row pk-seats pk-grow" role="group" aria-label="Seats">
          {Array.from({ length: players }, (_, i) => seatButton(i + 1))}
          {watching && <span class="pk-caption">You are watching.</span>}
          {mayHand && !watching && !people[link.seat] && (
            <Button
              class="pk-quiet"
              onClick={() => send("hand", { which: link.seat, bot: !bots[link.seat] })}
            >
              {bots[link.seat] ? "Take this seat back" : "Hand to a bot"}
            </Button>
          )}
        </div>
        {toMove.some((seat) => bots[seat]) && (
          <Button class="pk-quiet" onClick={() => send("nudge")}>
            Let the bots move
          </Button>
        )}
      </div>
    </Slot>
  );
}
