import { useMemo } from "preact/hooks";
import { uniqueId } from "../../dom.js";
import { Button, CopyButton, Fold, IconButton, Slot, useBench, useWanted } from "../parts.js";
import { CONTROLS } from "./controls.js";

/** These are the player's too, so they stand beside the title. */
const SWITCHES = {
  sound: ["Sound", "M4 10v4h4l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6.5a8 8 0 0 1 0 11"],
  animation: ["Animation", "M15 7a5 5 0 1 0 .01 0M3 9h4M2 12h4M3 15h4"],
};

/** A parameter's name in words: "max_giants" is "Max giants". */
const inWords = (name) =>
  name
    .replaceAll("_", " ")
    .trim()
    .replace(/^./, (first) => first.toUpperCase());

function Parameter({ spec, refusal, answers }) {
  const { send } = useBench();
  const { name, kind, help } = spec;
  const label = spec.label || inWords(name);
  const id = useMemo(uniqueId, []);
  const [value, set] = useWanted(spec.value, (value) => send("set", { name, value }));
  const Control = CONTROLS[kind];
  return (
    <div class="pk-parameter" title={help} data-name={name} data-kind={kind} data-set={spec.set || undefined}>
      <div class="pk-name">
        <label for={id}>{label}</label>
        <code>{name}</code>
      </div>
      <IconButton
        label={`Reset ${label}`}
        path="M5 5v5h5M5.5 10a7 7 0 1 1 .5 5"
        onClick={() => send("reset", { name })}
      />
      <Control
        spec={{ ...spec, label }}
        value={value}
        set={set}
        answers={answers}
        refused={Boolean(refusal)}
        shared={{ id, "aria-description": help }}
      />
      <p class="pk-refusal" role="alert">
        {refusal}
      </p>
    </div>
  );
}

export default function Parameters({ model, models: { strips }, send }) {
  const { controls, presets, refusal } = model;
  const specs = controls.filter((spec) => !(spec.name in SWITCHES));
  const members = (group) =>
    specs
      .filter((spec) => spec.group === group)
      .map((spec) => (
        <Parameter
          key={spec.name + spec.kind}
          spec={spec}
          refusal={refusal?.[0] === spec.name ? refusal[1] : ""}
          answers={strips?.answers?.[spec.name]}
        />
      ));
  function choosePreset({ currentTarget: select }) {
    send("preset", { name: select.value });
    select.selectedIndex = 0;
  }
  return (
    <>
      <Slot name="heading">
        <span class="pk-designer">{model.byline}</span>
      </Slot>
      <Slot name="header">
        {Object.entries(SWITCHES).map(([name, [label, path]]) => {
          const { value } = controls.find((spec) => spec.name === name);
          return (
            <IconButton
              class="pk-switch"
              label={label}
              path={path}
              aria-pressed={value}
              onClick={() => send("set", { name, value: !value })}
            />
          );
        })}
      </Slot>
      <Slot name="rules">
        <div class="pk-parameters">
          {members("")}
          <p class="pk-caption pk-strips-key">{strips?.key}</p>
          <div class="pk-row">
            {presets.length > 0 && (
              <select aria-label="Preset" onChange={choosePreset}>
                <option>Preset…</option>
                {presets.map((name) => (
                  <option>{name}</option>
                ))}
              </select>
            )}
            <Button onClick={() => send("reset")}>Reset</Button>
            <CopyButton text={model.code} title={model.code}>
              Copy as code
            </CopyButton>
          </div>
          {[...new Set(specs.map((spec) => spec.group))].filter(Boolean).map((group) => (
            <Fold key={group} name="more" title={group}>
              {members(group)}
            </Fold>
          ))}
        </div>
      </Slot>
    </>
  );
}
Parameters.reads = ["strips"];
