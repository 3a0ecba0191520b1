// The designer's tools on the map: checking every level, editing the pack, and its files.

import { enable, fill, focused, h, iconButton, plural, setText, uniqueId } from "../../dom.js";
import { mapOf } from "./map.js";

// In base 64, any more would pass the size at which a Jupyter server drops the connection.
const MAX_UPLOAD = 7_000_000;
const MOST_FAULTS = 12;

const COPY = "M9 9h10v10H9zM5 15V5h10";
const DELETE = "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13";

/** By the second click of a double click, the first has been answered and another level may be chosen. */
const once = (act) => (event) => event.detail < 2 && act();
const button = (label, onclick, title) => h("button", { onclick, title }, label);

export default function pack({ send, link, root }) {
  const map = mapOf(root);
  if (!map) return {};
  let model = null;
  let shown = null;
  let chosen = null;
  let unfolded = null;
  const answer = h("div.pk-files-answer", { role: "status" });
  const ask = (verb, values) => {
    fill(answer);
    return send(verb, values);
  };
  const onChosen = (verb, by) =>
    once(
      () => chosen && ask(verb, by ? { id: chosen.id, index: chosen.number - 1 + by } : { id: chosen.id }),
    );
  const keptPack = () => !shown.own && shown.packs.find((each) => each.current && each.kept);

  const title = h("input.pk-level-title", { type: "text", "aria-label": "Name of the level", maxlength: 80 });
  title.addEventListener("change", () => ask("rename", { id: chosen.id, title: title.value }));
  const place = h("input.pk-level-place", { type: "number", min: 1, "aria-label": "Place in the pack" });
  place.addEventListener("change", () => ask("move", { id: chosen.id, index: Math.round(place.value) - 1 }));
  const ordering = h(
    "div.pk-row",
    {},
    button("Move up", onChosen("move", -1)),
    button("Move down", onChosen("move", 1)),
    h("label.pk-row", {}, "or to", place),
  );
  const copy = iconButton("Copy the level", COPY, onChosen("copy"));
  const remove = iconButton("Delete the level", DELETE, onChosen("delete"));
  const levelTools = h("div.pk-stack", {}, h("div.pk-row", {}, title, copy, remove), ordering);
  const undo = button("Undo change", () => ask("step", { by: -1 }));
  const redo = button("Redo change", () => ask("step", { by: 1 }));
  const add = button("New level", () => ask("add"));
  const adopt = button(
    "Add to the pack",
    once(() => ask("add", { room: chosen.id })),
  );
  const forget = button(
    "Delete this pack",
    once(() => ask("forget", { id: keptPack().id })),
  );
  const restore = h("button.pk-link", { onclick: once(() => ask("restore")) });
  const checking = h("input", {
    type: "checkbox",
    onchange: () => ask("check", { checking: checking.checked }),
  });
  const summary = h("div.pk-check", { role: "status" });

  const names = h("datalist", { id: uniqueId() });
  const name = h("input", { type: "text", "aria-label": "Pack file", spellcheck: "false", list: names.id });
  const fileName = () => name.value.trim() || name.placeholder;
  const chooser = h("input", { type: "file", accept: ".txt,.xsb,.sok,.slc", hidden: true, onchange: upload });
  const byName = h(
    "div.pk-row",
    {},
    name,
    names,
    button("Save pack", () => ask("save", { name: fileName() }), "Save beside the notebook"),
    button("Open pack", () => ask("open", { name: fileName() }), "Open from beside the notebook"),
  );
  const transfers = h(
    "div.pk-row",
    {},
    button("Download pack", () => ask("download"), "Download to this computer"),
    button("Upload pack", () => chooser.click(), "Upload a pack or a collection"),
    chooser,
  );
  const arranging = h("div.pk-stack", { hidden: true }, levelTools, h("div.pk-row", {}, add, undo, redo));
  const files = h("div.pk-stack.pk-pack-files", { hidden: true }, byName, transfers);
  const folds = [
    ["Arrange", arranging, "Add, copy, rename, move and delete levels"],
    ["File", files, "Open a collection, or save this pack"],
  ].map(([label, part, title]) => ({
    part,
    opener: button(label, () => unfold(part.hidden && part), title),
  }));
  const problems = h("details.pk-problems");
  const checkLabel = h("label.pk-checking", { title: "Solve every level. This shows the shortest wins." });
  checkLabel.append(checking, "Check all");
  const openers = folds.map(({ opener }) => opener);
  map.tools.append(
    h("div.pk-row", {}, checkLabel, adopt, openers),
    arranging,
    files,
    restore,
    answer,
    problems,
    summary,
  );
  map.more.append(forget);

  function unfold(wanted) {
    unfolded = wanted;
    showTools();
    if (wanted === files) send("look");
  }

  function upload() {
    const [file] = chooser.files;
    if (file?.size > MAX_UPLOAD) {
      say({
        text: `${file.name} is over the limit of ${plural(MAX_UPLOAD, "byte")} for an upload.`,
        bad: true,
      });
    } else if (file) {
      const reader = new FileReader();
      reader.onload = () => ask("upload", { name: file.name, data: reader.result.split("base64,")[1] ?? "" });
      reader.onerror = () => say({ text: `${file.name} could not be read.`, bad: true });
      reader.readAsDataURL(file);
    }
    chooser.value = "";
  }

  function download(text) {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    const file = `${fileName().replace(/\.(txt|xsb|sok|slc)$/i, "")}.txt`;
    h("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return `Downloaded ${file}.`;
  }

  function say(told) {
    fill(
      answer,
      h("p", { "data-bad": Boolean(told.bad) }, told.download ? download(told.download) : told.text),
      told.replace && button("Replace it", () => ask("save", { name: told.replace, replace: true })),
    );
  }

  let summed = "";
  function showCheck(check) {
    if (summed === JSON.stringify(check)) return;
    summed = JSON.stringify(check);
    if (!check) return fill(summary);
    const line = (label, faults) =>
      faults.length > 0 &&
      h(
        "p.pk-row",
        { "data-bad": true },
        `${label}:`,
        faults
          .slice(0, MOST_FAULTS)
          .map(({ id, number, title }) =>
            h(
              "button.pk-link",
              { title, onclick: () => link.send("levels", "go", { id }) },
              `level ${number}`,
            ),
          ),
        faults.length > MOST_FAULTS && `and ${faults.length - MOST_FAULTS} more`,
      );
    const scope = `${check.checked < check.of ? `${check.checked} of ` : ""}${plural(check.of, "level")}`;
    fill(
      summary,
      h("p.pk-caption", {}, check.trouble || `Checked ${scope}: ${check.sound} proved sound.`),
      line(
        "Broken by a rule change",
        check.faults.filter(({ broke }) => broke),
      ),
      line(
        "At fault",
        check.faults.filter(({ broke }) => !broke),
      ),
    );
  }

  function showTools() {
    if (!model || !shown) return;
    const editable = model.pack && !shown.own;
    for (const { part, opener } of folds) {
      opener.hidden = !editable;
      part.hidden = !editable || part !== unfolded;
      opener.ariaExpanded = String(!part.hidden);
    }
    // Rooms have no order, and their few tools are always out.
    if (shown.own) arranging.hidden = false;
    ordering.hidden = add.parentNode.hidden = shown.own;
    levelTools.hidden = !chosen;
    adopt.hidden = !(model.pack && shown.own && chosen);
    forget.hidden = !keptPack();
    if (chosen && place.defaultValue !== String(chosen.number))
      place.value = place.defaultValue = chosen.number;
    showCheck(shown.check);
  }

  map.watch((next, card) => {
    // A name that is being typed is left alone.
    if (focused(title) !== title || card?.id !== chosen?.id) title.value = card?.title ?? "";
    [shown, chosen] = [next, card];
    showTools();
  });

  return {
    update(next) {
      model = next;
      checking.checked = model.checking;
      name.placeholder = model.name;
      byName.hidden = !model.folder;
      enable(undo, Boolean(model.undo));
      enable(redo, Boolean(model.redo));
      restore.hidden = !model.deleted;
      setText(restore, `Bring back ${model.deleted}`);
      problems.hidden = !model.left_out;
      fill(
        problems,
        h("summary", {}, `${plural(model.left_out, "level")} could not be read`),
        model.problems.map((problem) => h("p", {}, problem)),
      );
      showTools();
    },
    receive(told) {
      if (!told.names) return say(told);
      fill(
        names,
        told.names.map((value) => h("option", { value })),
      );
    },
  };
}
