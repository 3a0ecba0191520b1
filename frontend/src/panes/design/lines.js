import { useRef } from "preact/hooks";
import { plural } from "../../dom.js";
import { Button, CLOSE, Fold, IconButton, onEnter, Slot } from "../parts.js";

const EXPECTATIONS = {
  "": "just keep it",
  won: "must win",
  lost: "must lose",
  drawn: "must draw",
  finished: "must finish",
};

const Section = ({ title, children }) =>
  children.length > 0 && (
    <div>
      <p class="pk-caption">{title}</p>
      <ul>{children}</ul>
    </div>
  );

export default function Lines({ model: { named, others, shelf }, send }) {
  const [name, expect] = [useRef(null), useRef(null)];
  const keep = () => send("keep", { name: name.current.value, expect: expect.current.value || null });
  const go = (label, verb, values) => (
    <Button class="pk-link" onClick={() => send(verb, values)}>
      {label}
    </Button>
  );
  const broken = named.filter((line) => !line.holds).length;
  const count = named.length + others.length + shelf.length;
  const badge = (
    <small data-tone={broken ? "bad" : undefined}>{broken ? `${broken} broken` : count || ""}</small>
  );
  return (
    <Slot name="guide">
      <Fold name="lines" title={["Lines ", badge]}>
        <Section title="Kept lines">
          {named.map(({ name, node, moves, expect, result, holds }) => (
            <li key={name} class="pk-line">
              <b data-tone={holds ? "good" : "bad"} role="img" aria-label={holds ? "holds" : "broken"}>
                {holds ? "✓" : "✗"}
              </b>
              {go(name, "follow", { node })}
              <small class="pk-grow" data-tone={holds ? undefined : "bad"}>
                {plural(moves, "move")}
                {expect && `, ${EXPECTATIONS[expect]}`}: {result}
              </small>
              <IconButton
                class="pk-quiet"
                label={`Forget ${name}`}
                path={CLOSE}
                onClick={() => send("forget", { name })}
              />
            </li>
          ))}
        </Section>
        <Section title="Other branches">
          {others.map(({ node, fork, first, moves }) => (
            <li class="pk-line">
              {go(`${fork + 1}. ${first.join(", ")}${fork + first.length < moves ? " …" : ""}`, "follow", {
                node,
              })}
              <small>{plural(moves, "move")}</small>
            </li>
          ))}
        </Section>
        <Section title="Earlier games">
          {shelf.map((title, index) => (
            <li>{go(title, "unshelve", { index })}</li>
          ))}
        </Section>
        <div class="pk-row">
          <input
            ref={name}
            type="text"
            placeholder="Name this line"
            aria-label="Name this line"
            maxLength={80}
            onKeyDown={onEnter(keep)}
          />
          <select ref={expect} aria-label="What the line must do">
            {Object.entries(EXPECTATIONS).map(([value, words]) => (
              <option value={value}>{words}</option>
            ))}
          </select>
          <Button onClick={keep}>Keep</Button>
        </div>
      </Fold>
    </Slot>
  );
}
