import { plural } from "../../dom.js";
import { Button, Message, Reply, Slot, useBench } from "../parts.js";

const HEADLINES = { won: "You won!", lost: "You lost", drawn: "A draw", finished: "Finished" };
const TONES = { won: "good", lost: "bad" };

/** A record is the most that one game has reached. A name of one word does not say so by itself. */
function recordName(name) {
  const [word, ...more] = name.toLowerCase().split(" ");
  return more.length ? name : `${word.endsWith("s") ? "most" : "highest"} ${word}`;
}

function Result({ ending: { seats, rivals, offer, records, names, watching }, note }) {
  const { send, link } = useBench();
  const [result, lines] = seats[link.seat - 1];
  const winner = rivals ? seats.findIndex(([each]) => each === "won") + 1 : 0;
  const headline = HEADLINES[watching ? "finished" : result] ?? result;
  return (
    <Message kind="outcome" data-tone={TONES[result]} dismiss="Hide the result">
      <header>
        <strong>{winner ? `${names?.[winner] ?? `Seat ${winner}`} wins` : headline}</strong>
        <div class="pk-row">
          {offer && (
            <Reply class="pk-primary" act={() => send("accept")}>
              {offer}
            </Reply>
          )}
          {result === "lost" && (
            <Reply act={() => link.send("timeline", "step", { by: -1 })}>Take it back</Reply>
          )}
          <Reply act={() => link.send("timeline", "again")}>Play again</Reply>
        </div>
      </header>
      {lines.map((line) => (
        <p>{line}</p>
      ))}
      {records.length > 0 && <b data-tone="good">A new record: {records.map(recordName).join(", ")}</b>}
      {note && result !== "lost" && <p class="pk-caption">{note}</p>}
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
          <p class="pk-caption">
            {rank.text} {rank.offer && <Button onClick={() => send("accept")}>{rank.offer}</Button>}
          </p>
        )}
        {listed.length > 0 && <p class="pk-caption">Your records: {listed.join(", ")}</p>}
        {note && <p class="pk-caption">{note}</p>}
      </Slot>
      {ending && <Result key={JSON.stringify([ending, link.seat])} ending={ending} note={note} />}
    </>
  );
}
