import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { copy } from "../../dom.js";
import { Button, dateOf, Listing, Message, onEnter, Tab, Tick, useBench, useTold } from "../parts.js";
import * as bytes from "./bytes.js";
import { Answer, Code, download, FileName, Upload } from "./transfer.js";

const EXPORTS = [
  ["SVG", "svg", "The position, as a drawing"],
  ["PNG", "png", "The position, as a picture"],
  ["GIF", "gif", "The play, animated"],
  ["Strip", "pdf", "Every position of the play, as a PDF to print"],
  ["Notebook", "ipynb", "A notebook with the rules, the parameters and the play"],
];
const PAGE_HELP = "One file in which a friend can play this game, with nothing to install";
const SEED_WARNING = "This sends the seed, and so all that is hidden, to every open page.";

function Clearing() {
  const { link } = useBench();
  const [asking, setAsking] = useState(false);
  // The last button is one element throughout, and so keeps the focus.
  return (
    <div class="pk-row">
      {asking && <span>Forget the levels won and the best scores of this game?</span>}
      {asking && (
        <Button onClick={() => link.send("outcome", "clear").then(() => setAsking(false))}>
          Forget them
        </Button>
      )}
      <Button onClick={() => setAsking(!asking)}>{asking ? "Keep them" : "Clear my progress"}</Button>
    </div>
  );
}

function Offer({ last, furthest, resume }) {
  const { send, focusBoard } = useBench();
  return (
    <Message kind="offer" class="pk-row">
      <p>
        {last ? `Last time: ${last.about}. ` : `You have reached level ${furthest}.`}
        {last && <small>{dateOf(last.when)}</small>}
      </p>
      {last && (
        <Button class="pk-primary" onClick={() => resume(last).then(focusBoard)}>
          Resume
        </Button>
      )}
      {furthest && (
        <Button class={last ? "" : "pk-primary"} onClick={() => send("carry_on").then(focusBoard)}>
          Level {furthest}
        </Button>
      )}
      <Button class="pk-quiet" onClick={() => send("dismiss").then(focusBoard)}>
        Not now
      </Button>
    </Message>
  );
}

export default function Files({ model, models, send, root }) {
  const [names, setNames] = useState([]);
  /** The row that asked last, and what it was told. */
  const [{ row, told }, setAnswer] = useState({ row: "name", told: null });
  const [name, pasted, withHints, copier] = [useRef(null), useRef(null), useRef(null), useRef(null)];
  const fileName = () => name.current.value.trim() || name.current.placeholder;
  const consentKey = `puzzlekit may keep ${model.group}`;

  async function ask(row, verb, values = {}) {
    const working = { text: "Working…" };
    setAnswer({ row, told: working });
    await send(verb, values);
    setAnswer((now) => (now.told === working ? { row, told: null } : now));
  }
  function allow(allowed) {
    bytes.write(consentKey, allowed ? "yes" : null);
    send("allow", { allowed });
  }
  useLayoutEffect(() => {
    if (model.hides && !model.allowed && bytes.read(consentKey)) allow(true);
  }, [model.group]);
  // An answer in the news leaves, as its offer does, once play goes on.
  useLayoutEffect(() => {
    if (row === "offer" && told?.at !== undefined && told.at !== models.timeline?.at)
      setAnswer({ row, told: null });
  });
  useTold((said) => {
    if (said.names) return setNames(said.names);
    let text = said.text;
    if (said.download) {
      const { ending, type, data } = said.download;
      const content = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
      text = `${download(`${fileName().replace(/\.json$/i, "")}.${ending}`, content, type)} ${text}`;
    }
    if (said.code) copy(said.code, copier.current);
    if (said.opened) pasted.current.value = "";
    setAnswer(({ row }) => ({ row, told: { ...said, text, at: models.timeline?.at } }));
  });

  const save = () => ask("name", "save", { name: fileName() });
  const paste = () => pasted.current.value.trim() && ask("code", "paste", { text: pasted.current.value });
  const last = model.earlier.find((play) => play.slot === model.offer);
  const answer = (here) =>
    row === here &&
    told && (
      <Answer told={told}>
        {told.source && <Listing label="The saved rules, not run">{told.source}</Listing>}
        {told.code && <Code label="Share code" code={told.code} />}
        {told.ask === "replace" && (
          <Button onClick={() => ask(row, "save", { name: told.name, replace: true })}>Replace it</Button>
        )}
        {told.ask === "anyway" && (
          <Button onClick={() => ask(row, "anyway")}>Open under the rules on the board</Button>
        )}
      </Answer>
    );

  return (
    <>
      <Tab name="files" title="Save" slot="side" onOpen={(open) => open && send("look")}>
        <div class="pk-row" hidden={!model.folder}>
          <FileName
            ref={name}
            names={names}
            aria-label="File name"
            placeholder={`${model.game}.json`}
            onKeyDown={onEnter(save)}
          />
          <Button title="Save beside the notebook" onClick={save}>
            Save
          </Button>
          <Button
            title="Load from beside the notebook"
            onClick={() => ask("name", "load", { name: fileName() })}
          >
            Load
          </Button>
        </div>
        {answer("name")}
        <div class="pk-row">
          <Button title="Save to this computer" onClick={() => ask("file", "download")}>
            Download
          </Button>
          <Upload
            title="Load from this computer"
            accept=".json,.txt"
            take={(_, data) => ask("file", "upload", { data })}
            refuse={(text) => setAnswer({ row: "file", told: { text, bad: true } })}
          >
            Upload
          </Upload>
          <Button
            ref={copier}
            title="One line of text that opens this position"
            onClick={() => ask("file", "code")}
          >
            Copy code
          </Button>
        </div>
        {answer("file")}
        <div class="pk-row">
          <input
            ref={pasted}
            type="text"
            spellcheck={false}
            aria-label="Share code to open"
            placeholder="Paste a share code"
            onKeyDown={onEnter(paste)}
          />
          <Button onClick={paste}>Open code</Button>
        </div>
        {answer("code")}
        <div class="pk-row" role="group" aria-label="Export">
          <span class="pk-caption">Export</span>
          {EXPORTS.map(([label, format, title]) => (
            <Button
              title={title}
              onClick={() => ask("export", "export", { format, dark: root.dataset.theme === "dark" })}
            >
              {label}
            </Button>
          ))}
        </div>
        {answer("export")}
        <div class="pk-row">
          <Button title={PAGE_HELP} onClick={() => ask("page", "page", { hints: withHints.current.checked })}>
            Web page
          </Button>
          <Tick ref={withHints}>with hints</Tick>
        </div>
        {answer("page")}
        <ul hidden={!model.earlier.length}>
          <li class="pk-caption">Autosaves</li>
          {model.earlier.map((play) => (
            <li class="pk-row">
              <Button class="pk-link" onClick={() => ask("earlier", "resume", { slot: play.slot })}>
                {play.about}
              </Button>
              <span class="pk-caption">{dateOf(play.when)}</span>
            </li>
          ))}
        </ul>
        {answer("earlier")}
        {model.hides && model.browser && (
          <Tick defaultChecked={model.allowed} key={model.allowed} onTick={allow}>
            <span>
              Autosave in this browser too. <span class="pk-caption">{SEED_WARNING}</span>
            </span>
          </Tick>
        )}
        <Clearing />
      </Tab>
      {model.offering === "board" && (last || model.furthest) && (
        <Offer
          last={last}
          furthest={model.furthest}
          resume={({ slot }) => ask("offer", "resume", { slot })}
        />
      )}
      {row === "offer" && (told?.bad || told?.remarks) && <Message kind="reply">{answer("offer")}</Message>}
    </>
  );
}
Files.reads = ["timeline"];
