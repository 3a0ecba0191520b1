import { useMemo } from "preact/hooks";
import { uniqueId } from "../../dom.js";
import {
  Button,
  CopyButton,
  Fold,
  IconButton,
  Slot,
  SoundSwitch,
  Tick,
  useBench,
  useWanted,
} from "../parts.js";
import { CONTROLS } from "./controls.js";

/** These are the player's too, so they stand outside the designer's tab. */
const FOR_PLAYERS = ["sound", "animation"];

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
    <div class="pk-row pk-parameter" title={help} data-name={name} data-set={spec.set || undefined}>
      <div class="pk-row pk-name">
        <label for={id}>{label}</label>
        <small>
          <code>{name}</code>
        </small>
      </div>
      <IconButton
        class="pk-quiet"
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
      <p class="pk-caption" data-tone="bad" role="alert">
        {refusal}
      </p>
    </div>
  );
}

export default function Parameters({ model, models: { strips }, send }) {
  const { controls, presets, refusal } = model;
  const specs = controls.filter((spec) => !FOR_PLAYERS.includes(spec.name));
  const [[sound, setSound], [animation, setAnimation]] = FOR_PLAYERS.map((name) =>
    useWanted(controls.find((spec) => spec.name === name).value, (value) => send("set", { name, value })),
  );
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
        <SoundSwitch on={sound} set={setSound} />
      </Slot>
      <Slot name="guide">
        <Tick checked={animation} onTick={setAnimation}>
          Animate the moves
        </Tick>
      </Slot>
      <Slot name="rules">
        <div>
          {members("")}
          <div class="pk-row pk-presets">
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
          {strips?.key && <p class="pk-caption pk-strips-key">{strips.key}</p>}
        </div>
      </Slot>
    </>
  );
}
Parameters.reads = ["strips"];
