import { useState } from "preact/hooks";
import { plural } from "../../dom.js";
import { Button, CLOSE, IconButton, Message, Slot, useBench } from "../parts.js";

const HEADLINES = { won: "You won!", lost: "You lost", drawn: "A draw", finished: "Finished" };

/** A record is the most that one game has reached. A name of one word does not say so by itself. */
function recordName(name) {
  const [word, ...more] = name.toLowerCase().split(" ");
  return more.length ? name : `${word.endsWith("s") ? "most" : "highest"} ${word}`;
}

function Result({ ending: { seats, rivals, offer, records, names, watching }, note }) {
  const { send, link, focusBoard } = useBench();
  const [dismissed, setDismissed] = useState(false);
  const [result, lines] = seats[link.seat - 1];
  const winner = rivals ? seats.findIndex(([each]) => each === "won") + 1 : 0;
  const headline = HEADLINES[watching ? "finished" : result] ?? result;
  const press = (action) => () => {
    action();
    focusBoard();
  };
  if (dismissed) return null;
  return (
    <Message kind="outcome" data-outcome={result}>
      <IconButton label="Hide the result" path={CLOSE} onClick={press(() => setDismissed(true))} />
      <strong>{winner ? `${names?.[winner] ?? `Seat ${winner}`} wins` : headline}</strong>
      {lines.map((line) => (
        <span>{line}</span>
      ))}
      {records.length > 0 && <em>A new record: {records.map(recordName).join(", ")}</em>}
      {note && result !== "lost" && <span class="pk-caption">{note}</span>}
      <div class="pk-row">
        {offer && (
          <Button class="pk-primary" onClick={press(() => send("accept"))}>
            {offer}
          </Button>
        )}
        {result === "lost" && (
          <Button onClick={press(() => link.send("timeline", "step", { by: -1 }))}>Take it back</Button>
        )}
        <Button onClick={press(() => link.send("timeline", "again"))}>Play again</Button>
      </div>
    </Message>
  );
}

export default function Outcome({ model, link, send }) {
  const { best, fewest, uncounted, ending, rank } = model;
  const listed = Object.entries(best).map(
    ([name, value]) => `${recordName(name)} (${value.toLocaleString("en")})`,
  );
  if (fewest !== null) listed.push(`won in ${plural(fewest, "move")}`);
  const note = uncounted && `This game does not count towards your progress: ${uncounted}.`;
  return (
    <>
      <Slot name="guide">
        {rank && (
          <p class="pk-best">
            {rank.text} {rank.offer && <Button onClick={() => send("accept")}>{rank.offer}</Button>}
          </p>
        )}
        {listed.length > 0 && <p class="pk-best">Your records: {listed.join(", ")}</p>}
        {note && <p class="pk-best">{note}</p>}
      </Slot>
      {ending && <Result key={JSON.stringify([ending, link.seat])} ending={ending} note={note} />}
    </>
  );
}
