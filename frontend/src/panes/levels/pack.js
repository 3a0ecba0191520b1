// The designer's tools on the map: checking every level, editing the pack, and its files.

import { useRef, useState } from "preact/hooks";
import { plural } from "../../dom.js";
import { Answer, download, FileName, Upload } from "../files/transfer.js";
import { Button, Field, IconButton, Tick, useBench, useTold, useWanted } from "../parts.js";

const MOST_FAULTS = 12;
const COPY = "M9 9h10v10H9zM5 15V5h10";
const DELETE = "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13";

/** By the second click of a double click, the first has been answered and another level may be chosen. */
const once = (act) => (event) => event.detail < 2 && act();

function Check({ check: { faults, checked, of, sound, trouble } }) {
  const { send } = useBench();
  const line = (label, listed) =>
    listed.length > 0 && (
      <p class="pk-row" data-tone="bad">
        {label}:
        {listed.slice(0, MOST_FAULTS).map(({ id, number, title }) => (
          <Button class="pk-link" title={title} onClick={() => send("go", { id })}>
            level {number}
          </Button>
        ))}
        {listed.length > MOST_FAULTS && `and ${listed.length - MOST_FAULTS} more`}
      </p>
    );
  const scope = `${checked < of ? `${checked} of ` : ""}${plural(of, "level")}`;
  return (
    <div role="status">
      <p class="pk-caption">{trouble || `Checked ${scope}: ${sound} proved sound.`}</p>
      {line(
        "Broken by a rule change",
        faults.filter(({ broke }) => broke),
      )}
      {line(
        "At fault",
        faults.filter(({ broke }) => !broke),
      )}
    </div>
  );
}

/** Rooms have no order, so they have only the first row. */
function Arranging({ model, chosen, ordered, ask }) {
  const move = (index) => ask("move", { id: chosen.id, index });
  return (
    <>
      {chosen && (
        <div class="pk-row">
          <Field
            key={chosen.id}
            aria-label="Name of the level"
            maxLength={80}
            value={chosen.title}
            onEnter={(title) => ask("rename", { id: chosen.id, title })}
          />
          <IconButton
            label="Copy the level"
            path={COPY}
            onClick={once(() => ask("copy", { id: chosen.id }))}
          />
          <IconButton
            label="Delete the level"
            path={DELETE}
            onClick={once(() => ask("delete", { id: chosen.id }))}
          />
        </div>
      )}
      {chosen && ordered && (
        <div class="pk-row">
          <Button onClick={once(() => move(chosen.number - 2))}>Move up</Button>
          <Button onClick={once(() => move(chosen.number))}>Move down</Button>
          or to
          <Field
            type="number"
            min={1}
            aria-label="Place in the pack"
            value={chosen.number}
            onEnter={(place) => move(Math.round(place) - 1)}
          />
        </div>
      )}
      {ordered && (
        <div class="pk-row">
          <Button onClick={() => ask("add")}>New level</Button>
          <Button off={!model.undo} onClick={() => ask("step", { by: -1 })}>
            Undo change
          </Button>
          <Button off={!model.redo} onClick={() => ask("step", { by: 1 })}>
            Redo change
          </Button>
        </div>
      )}
    </>
  );
}

export function PackTools({ model, map, chosen }) {
  const { link } = useBench();
  const [unfolded, unfold] = useState("");
  const [told, setTold] = useState(null);
  const [names, setNames] = useState([]);
  const name = useRef(null);
  const fileName = () => name.current?.value.trim() || model.name;
  function ask(verb, values = {}) {
    setTold(null);
    return link.send("pack", verb, values);
  }
  useTold((said) => {
    if (said.names) return setNames(said.names);
    const file = `${fileName().replace(/\.(txt|xsb|sok|slc)$/i, "")}.txt`;
    setTold(said.download ? { text: download(file, said.download, "text/plain") } : said);
  }, "pack");
  const [checking, check] = useWanted(model.checking, (checking) => ask("check", { checking }));
  const editable = model.pack && !map.own;
  const kept = !map.own && map.packs.find((each) => each.current && each.kept);
  function opener(label, title) {
    const toggle = () => {
      unfold(unfolded === label ? "" : label);
      if (label === "File") ask("look");
    };
    return (
      editable && (
        <Button title={title} aria-expanded={unfolded === label} onClick={toggle}>
          {label}
        </Button>
      )
    );
  }

  return (
    <div class="pk-stack pk-designers">
      <div class="pk-row">
        <span class="pk-grow" title="Solve every level. This shows the shortest wins.">
          <Tick checked={checking} onTick={check}>
            Check all
          </Tick>
        </span>
        {model.pack && map.own && chosen && (
          <Button onClick={once(() => ask("add", { room: chosen.id }))}>Add to the pack</Button>
        )}
        {opener("Arrange", "Add, copy, rename, move and delete levels")}
        {opener("File", "Open a collection, or save this pack")}
      </div>
      {(map.own || (editable && unfolded === "Arrange")) && (
        <Arranging model={model} chosen={chosen} ordered={!map.own} ask={ask} />
      )}
      {editable && unfolded === "File" && (
        <div class="pk-stack">
          <div class="pk-row" hidden={!model.folder}>
            <FileName ref={name} names={names} aria-label="Pack file" placeholder={model.name} />
            <Button title="Save beside the notebook" onClick={() => ask("save", { name: fileName() })}>
              Save pack
            </Button>
            <Button title="Open from beside the notebook" onClick={() => ask("open", { name: fileName() })}>
              Open pack
            </Button>
          </div>
          <div class="pk-row">
            <Button title="Download to this computer" onClick={() => ask("download")}>
              Download pack
            </Button>
            <Upload
              title="Upload a pack or a collection"
              accept=".txt,.xsb,.sok,.slc"
              take={(name, data) => ask("upload", { name, data })}
              refuse={(text) => setTold({ text, bad: true })}
            >
              Upload pack
            </Upload>
            {kept && <Button onClick={once(() => ask("forget", { id: kept.id }))}>Delete this pack</Button>}
          </div>
        </div>
      )}
      {model.deleted && (
        <Button class="pk-link" onClick={once(() => ask("restore"))}>
          Bring back {model.deleted}
        </Button>
      )}
      {told && (
        <Answer told={told}>
          {told.replace && (
            <Button onClick={() => ask("save", { name: told.replace, replace: true })}>Replace it</Button>
          )}
        </Answer>
      )}
      {model.left_out > 0 && (
        <details class="pk-caption">
          <summary data-tone="bad">{plural(model.left_out, "level")} could not be read</summary>
          {model.problems.map((problem) => (
            <p>{problem}</p>
          ))}
        </details>
      )}
      {map.check && <Check check={map.check} />}
    </div>
  );
}
