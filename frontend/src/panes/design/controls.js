// One control for each kind of parameter. `answers` holds what the lab found at each of `spec.stops`.

import { useRef } from "preact/hooks";
import { Field, Tick } from "../parts.js";

function Numeric({ spec, value, set, shared }) {
  const last = useRef(spec.max ?? spec.min ?? 0);
  last.current = value ?? last.current;
  return (
    <>
      {spec.optional && (
        <Tick
          aria-label={`${spec.label} is None`}
          checked={value === null}
          onTick={(none) => set(none ? null : last.current)}
        >
          <small>None</small>
        </Tick>
      )}
      <Field
        type="number"
        min={spec.min}
        max={spec.max}
        step={spec.step}
        placeholder={spec.optional ? "None" : undefined}
        value={value ?? ""}
        onEnter={(typed) => set(typed === "" ? null : Number(typed))}
        {...shared}
      />
    </>
  );
}

/** It steps through the stops, with the answer at each beneath it. Any other value can be typed. */
function Slider({ spec, value, set, shared, answers }) {
  const { stops, label } = spec;
  const gaps = stops.map((stop) => Math.abs(stop - (value ?? spec.max)));
  const cell = (stop, i) => (
    <span
      data-tone={answers?.[i]?.tone}
      data-now={stop === value || undefined}
      title={answers?.[i] ? `${label} ${stop}: ${answers[i].why ?? answers[i].words}` : undefined}
      onPointerUp={() => set(stop)}
    >
      <small>{String(stop).replace(/^(-?)0\./, "$1.")}</small>
      <b>{answers && (answers[i]?.short ?? "·")}</b>
    </span>
  );
  return (
    <>
      <Numeric spec={spec} value={value} set={set} shared={shared} />
      <div class="pk-track" style={{ "--pk-stops": stops.length }}>
        <input
          type="range"
          min={0}
          max={stops.length - 1}
          value={gaps.indexOf(Math.min(...gaps))}
          aria-label={`${label} slider`}
          aria-valuetext={[value ?? "None", answers?.[stops.indexOf(value)]?.words]
            .filter((part) => part != null)
            .join(": ")}
          onInput={(event) => set(stops[Number(event.currentTarget.value)])}
        />
        <div class="pk-answers" aria-hidden="true">
          {stops.map(cell)}
        </div>
      </div>
    </>
  );
}

function Switch({ value, set, shared, answers }) {
  const flipped = answers?.[Number(!value)];
  return (
    <>
      {flipped && (
        <small data-tone={flipped.tone}>
          {value ? "Off" : "On"}: {flipped.words}
        </small>
      )}
      <Tick role="switch" aria-checked={value} checked={value} onTick={set} {...shared} />
    </>
  );
}

function Words({ spec, value, set, shared, refused }) {
  const lines = spec.kind === "lines";
  const rows = lines ? Math.min(14, Math.max(2, value.trimEnd().split("\n").length)) : undefined;
  return <Field lines={lines} rows={rows} value={value} keep={refused} onEnter={set} {...shared} />;
}

const Choice = ({ spec, value, set, shared }) => (
  <select value={value} onChange={(event) => set(event.currentTarget.selectedIndex)} {...shared}>
    {spec.options.map((option, index) => (
      <option value={index}>{option}</option>
    ))}
  </select>
);

export const CONTROLS = {
  slider: Slider,
  number: Numeric,
  text: Words,
  lines: Words,
  switch: Switch,
  choice: Choice,
};
