import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { plural, uniqueId } from "../../dom.js";
import * as bytes from "../files/bytes.js";
import { Fault, Slot } from "../parts.js";

const MARKS = { good: "✓", bad: "✕", unsure: "?", plain: "–", working: "" };
const HEIGHT = 30;
/** Whoever has opened a verdict finds the next one open, in this browser. */
const OPENED = "puzzlekit verdict open";

const figure = (value) =>
  value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 100 ? 1 : 0 });
const percent = (share) => `${Math.round(100 * share)}%`;
const games = (part) => (part ? plural(part.games, "game") : "playing…");

export default function Verdict({ model, link, signal, designer }) {
  const { tone = "working", bots, needs, fault } = model;
  const [open, setOpen] = useState(() => bytes.read(OPENED) !== null);
  // The kernel works on a verdict only while some page has it open, in the designer's view.
  const page = useMemo(uniqueId, []);
  useLayoutEffect(() => {
    if (!open || !designer) return;
    const watch = (watching) =>
      ["verdict", "strips"].map((pane) => link.send(pane, "watch", { page, watching }));
    const stop = () => watch(false);
    watch(true);
    signal.addEventListener("abort", stop);
    return stop;
  }, [open, designer]);
  function onToggle({ currentTarget: { open } }) {
    bytes.write(OPENED, open ? "yes" : null);
    setOpen(open);
  }
  return (
    <Slot name="pinned">
      <details
        class="pk-verdict"
        open={open}
        onToggle={onToggle}
        data-state={fault ? "fault" : model.done ? "done" : "working"}
      >
        <summary>
          Verdict <small>{model.scope}</small>
          <small class="pk-verdict-toggle">{open ? "Hide" : "Show (it spoils)"}</small>
        </summary>
        <div class="pk-verdict-body" tabIndex={0} role="group" aria-label="The verdict">
          {model.solver !== false && !fault && (
            <div class="pk-answer" data-tone={tone}>
              <b aria-hidden="true">{MARKS[tone]}</b>
              <strong>{model.headline}</strong>
              <p>{model.detail}</p>
              <small>{model.was && `${model.when}: ${model.was}`}</small>
            </div>
          )}
          {needs && (
            <p class="pk-needs pk-caption" data-tone={needs.tone}>
              <b aria-hidden="true">{MARKS[needs.tone]}</b>
              <span>{needs.words}</span>
            </p>
          )}
          {bots && !fault && <Odds bots={bots} cause={model.cause} yours={model.yours} />}
          <p class="pk-caption pk-note">{model.note}</p>
          {fault && <Fault fault={fault} role="alert" />}
        </div>
      </details>
    </Slot>
  );
}

/** A row for each bot: its games now as bars, over the outline of its games before. */
function Odds({ bots: { rows, scored, range, edges, note }, cause, yours }) {
  const ends = scored ? range.map(figure) : ["0%", "100%"];
  const main = (part) => (scored ? figure(part.mean) : percent(part.wins));
  return (
    <div class="pk-odds">
      {rows.map(({ name, now, before }) => {
        const paths = scored ? histogram(now, before, edges, yours) : winBar(now, before);
        const title =
          (scored ? "Mean score" : "Games won") + (before ? `. Before, it was over ${games(before)}.` : "");
        const won = scored && now?.wins != null && `${percent(now.wins)} won`;
        return (
          <>
            <div class="pk-odds-name">
              <strong>{name}</strong>
              <small>{games(now)}</small>
            </div>
            <svg
              class="pk-odds-plot"
              viewBox={`0 0 100 ${HEIGHT}`}
              preserveAspectRatio="none"
              aria-hidden="true"
            >
              {Object.entries(paths).map(([key, d]) => d && <path class={`pk-odds-${key}`} d={d} />)}
            </svg>
            <div class="pk-odds-figures" title={title}>
              <span>
                {scored && now && <small>mean </small>}
                <strong>{now ? main(now) : "…"}</strong>
              </span>
              <small>{[before && `was ${main(before)}`, won].filter(Boolean).join(" · ")}</small>
            </div>
          </>
        );
      })}
      <div class="pk-line pk-caption pk-odds-axis">
        <span>{ends[0]}</span>
        <span>{scored ? "score" : "games won"}</span>
        <span>{ends[1]}</span>
      </div>
      <p class="pk-row pk-caption pk-odds-key">
        <span data-key="now">now</span>
        {rows.some((row) => row.before) && <span data-key="before">before the {cause}</span>}
        {scored && yours != null && <span data-key="yours">yours: {figure(yours)}</span>}
        {note}
      </p>
    </div>
  );
}

function histogram(now, before, [left, right], yours) {
  const tallest = Math.max(...(now?.shares ?? []), ...(before?.shares ?? []));
  const top = (share) => HEIGHT - (share ? Math.max(1, ((HEIGHT - 2) * share) / tallest) : 0);
  const width = 100 / (now ?? before ?? { shares: [0] }).shares.length;
  const bar = (share, i) => `M${(i + 0.08) * width} ${HEIGHT}V${top(share)}h${0.84 * width}V${HEIGHT}z`;
  const outline = before?.shares.map((share) => `V${top(share)}h${width}`).join("");
  const at = Math.min(99.5, Math.max(0.5, (100 * (yours - left)) / (right - left)));
  return {
    before: before && `M0 ${HEIGHT}${outline}V${HEIGHT}`,
    now: now?.shares.map(bar).join(""),
    yours: yours != null && `M${at} 0V${HEIGHT}`,
  };
}

const winBar = (now, before) => ({
  before: before && `M0 4H${100 * before.wins}V${HEIGHT - 2}H0`,
  now: now && `M0 9H${100 * now.wins}V${HEIGHT - 7}H0z`,
});
