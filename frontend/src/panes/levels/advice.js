import { Button, CLOSE, IconButton, Slot } from "../parts.js";
import { Thumbnail } from "./map.js";

function Key({ effects: { key, words } }) {
  return (
    <div class="pk-row pk-caption">
      {key.map(([colour, sign, meaning]) => (
        <span key={sign}>
          <b class="pk-effect" style={{ "--pk-effect": colour }}>
            {sign}
          </b>{" "}
          {meaning}
        </span>
      ))}
      <span>{words}</span>
    </div>
  );
}

function Offers({ model: { offers, tried, busy, why }, send }) {
  return (
    <div class="pk-row">
      {offers.map(({ words, picture }, at) => {
        const on = tried === at + 1;
        return (
          <Button
            key={at}
            class="pk-tile"
            aria-pressed={on}
            onClick={() => send("try", { number: on ? 0 : at + 1 })}
          >
            <Thumbnail picture={picture} />
            <span>{words}</span>
            <b>{on ? "Undo" : "Try it"}</b>
          </Button>
        );
      })}
      <span role="status">{busy ? "Looking…" : why}</span>
      <IconButton label="Close the suggestions" path={CLOSE} onClick={() => send("dismiss")} />
    </div>
  );
}

export default function Advice({ model, send }) {
  const { effects, locking, offers, busy, why } = model ?? {};
  return (
    <Slot name="below">
      {model && (
        <div class="pk-stack pk-suggesting">
          <div class="pk-row" role="group" aria-label="Advice">
            <Button
              title="Mark each square with what the tool would do there"
              aria-pressed={Boolean(effects)}
              onClick={() => send("effects", { on: !effects })}
            >
              What if?
            </Button>
            <Button aria-pressed={locking} onClick={() => send("locking", { on: !locking })}>
              Lock squares
            </Button>
            <Button title="Offer a few variations" onClick={() => send("suggest", { what: "variations" })}>
              Vary
            </Button>
            <Button
              title="Offer it without needless things"
              onClick={() => send("suggest", { what: "tidying" })}
            >
              Tidy
            </Button>
          </div>
          {effects && <Key effects={effects} />}
          {(offers.length > 0 || busy || why) && <Offers model={model} send={send} />}
        </div>
      )}
    </Slot>
  );
}
