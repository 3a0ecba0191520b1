import { card, copy, fill, h, uniqueId } from "../../dom.js";
import * as bytes from "./bytes.js";

// In base 64, any more would pass the size at which a Jupyter server drops the connection.
const MAX_UPLOAD = 7_000_000;
const EXPORTS = [
  ["SVG", "svg", "The position, as a drawing"],
  ["PNG", "png", "The position, as a picture"],
  ["GIF", "gif", "The play, animated"],
  ["Strip", "pdf", "Every position of the play, as a PDF to print"],
  ["Notebook", "ipynb", "A notebook with the rules, the parameters and the play"],
];
const PAGE_HELP = "One file in which a friend can play this game, with nothing to install";
const SEED_WARNING = "This sends the seed, and so all that is hidden, to every open page.";

const row = (...children) => h("div.pk-row", {}, ...children);
const button = (label, onclick, title) => h("button", { onclick, title }, label);
const field = (label, more) =>
  h("input", { type: "text", "aria-label": label, spellcheck: "false", ...more });

export default function files({ slots, send, link, root, focusBoard }) {
  const { root: panel, body } = card("files", "Save and share");
  const names = h("datalist", { id: uniqueId() });
  const name = field("File name", { list: names.id });
  const pasted = field("Share code to open", { placeholder: "Paste a share code" });
  const chooser = h("input", { type: "file", accept: ".json,.txt", hidden: true, onchange: upload });
  const answer = h("div.pk-files-answer", { role: "status" });
  const earlier = h("ul.pk-earlier");
  const allowed = h("input", { type: "checkbox", onchange: () => choose(allowed.checked) });
  const consent = h(
    "label.pk-consent",
    {},
    allowed,
    h("span", {}, "Autosave in this browser too. ", h("span.pk-caption", {}, SEED_WARNING)),
  );
  const withHints = h("input", { type: "checkbox" });
  const offer = h("div.pk-row.pk-offer", { hidden: true });
  const later = h("button.pk-quiet.pk-resume", { hidden: true }, "Resume last play");
  const clearing = row();
  const copier = button("Copy code", () => ask("code"), "One line of text that opens this position");

  let model = null;
  const fileName = () => name.value.trim() || name.placeholder;
  const save = () => ask("save", { name: fileName() });
  const exportAs = (format) => ask("export", { format, dark: root.dataset.theme === "dark" });
  const paste = () => pasted.value.trim() && ask("paste", { text: pasted.value });
  name.addEventListener("keydown", (event) => event.key === "Enter" && save());
  pasted.addEventListener("keydown", (event) => event.key === "Enter" && paste());
  panel.addEventListener("toggle", () => panel.open && send("look"));

  const byName = row(
    name,
    names,
    button("Save", save, "Save beside the notebook"),
    button("Load", () => ask("load", { name: fileName() }), "Load from beside the notebook"),
  );
  body.append(
    byName,
    row(
      button("Download", () => ask("download"), "Save to this computer"),
      button("Upload", () => chooser.click(), "Load from this computer"),
      copier,
      chooser,
    ),
    row(pasted, button("Open code", paste)),
    h(
      "div.pk-row",
      { role: "group", "aria-label": "Export" },
      h("span.pk-caption", {}, "Export"),
      EXPORTS.map(([label, format, title]) => button(label, () => exportAs(format), title)),
    ),
    row(
      button("Web page", () => ask("page", { hints: withHints.checked }), PAGE_HELP),
      h("label.pk-consent", {}, withHints, "with hints"),
    ),
    answer,
    earlier,
    consent,
    clearing,
  );
  slots.side.append(panel);
  slots.news.append(offer);
  slots.news.append(later);
  showClearing(false);

  function showClearing(asking) {
    const change = (next) => {
      showClearing(next);
      clearing.querySelector("button:last-child").focus();
    };
    if (!asking)
      return fill(
        clearing,
        button("Clear my progress", () => change(true)),
      );
    fill(
      clearing,
      h("span", {}, "Forget the levels won and the best scores of this game?"),
      button("Forget them", () => link.send("outcome", "clear").then(() => change(false))),
      button("Keep them", () => change(false)),
    );
  }

  async function ask(verb, values) {
    const working = h("p.pk-caption", {}, "Working…");
    fill(answer, working);
    await send(verb, values);
    working.remove();
  }

  function upload() {
    const [file] = chooser.files;
    if (file?.size > MAX_UPLOAD) {
      say({
        text: `${file.name} is too large to upload: the limit is ${MAX_UPLOAD.toLocaleString("en")} bytes.`,
        bad: true,
      });
    } else if (file) {
      const reader = new FileReader();
      reader.onload = () => ask("upload", { data: reader.result.split("base64,")[1] ?? "" });
      reader.onerror = () => say({ text: `${file.name} could not be read.`, bad: true });
      reader.readAsDataURL(file);
    }
    chooser.value = "";
  }

  function download({ ending, type, data }) {
    const href = URL.createObjectURL(
      new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], { type }),
    );
    const file = `${fileName().replace(/\.json$/i, "")}.${ending}`;
    h("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return `Downloaded ${file}.`;
  }

  function say(told) {
    const text = [told.download && download(told.download), told.text].filter(Boolean).join(" ");
    fill(
      answer,
      h("p", { "data-bad": Boolean(told.bad) }, text),
      told.source
        ? h("pre", { tabindex: 0, role: "group", "aria-label": "The saved rules, not run" }, told.source)
        : null,
      told.code
        ? field("Share code", { readonly: true, value: told.code, onfocus: (event) => event.target.select() })
        : null,
      told.ask === "replace" && button("Replace it", () => ask("save", { name: told.name, replace: true })),
      told.ask === "anyway" && button("Open under the rules on the board", () => ask("anyway")),
    );
    if (told.code) copy(told.code, copier);
    if (told.opened) pasted.value = "";
    // The offer on the board can be taken while this pane is folded, or out of sight in the player's view.
    if (!told.bad && !told.remarks) return;
    panel.open = true;
    if (root.dataset.view === "player") root.querySelector(".pk-view-switch").click();
  }

  const consentKey = () => `puzzlekit may keep ${model.group}`;

  function choose(yes) {
    bytes.write(consentKey(), yes ? "yes" : null);
    send("allow", { allowed: yes });
  }

  const resume = (play) => ask("resume", { slot: play.slot });
  const when = (play) =>
    new Date(play.when * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

  function showPlays() {
    const all = model.earlier;
    earlier.hidden = !all.length;
    fill(
      earlier,
      h("li.pk-caption", {}, "Autosaves: the latest eight, and the longest"),
      all.map((play) =>
        h(
          "li",
          {},
          h("button.pk-link", { onclick: () => resume(play) }, play.about),
          h("span.pk-caption", {}, when(play)),
        ),
      ),
    );
    showOffer(all.find((play) => play.slot === model.offer));
  }

  function showOffer(last) {
    const take = () => resume(last).then(focusBoard);
    later.hidden = !last || model.offering !== "toolbar";
    later.onclick = take;
    later.title = last ? `${last.about}. ${when(last)}` : "";
    offer.hidden = model.offering !== "board" || !(last || model.furthest);
    if (offer.hidden) return fill(offer);
    const carryOn = () => send("carry_on").then(focusBoard);
    fill(
      offer,
      last
        ? h("span", {}, `Last time: ${last.about}. `, h("span.pk-caption", {}, when(last)))
        : h("span", {}, `You have reached level ${model.furthest}.`),
      last && h("button.pk-primary", { onclick: take }, "Resume"),
      model.furthest &&
        h(last ? "button" : "button.pk-primary", { onclick: carryOn }, `Level ${model.furthest}`),
      h("button.pk-quiet", { onclick: () => send("dismiss").then(focusBoard) }, "Not now"),
    );
  }

  return {
    update(next) {
      const isNew = next.group !== model?.group;
      model = next;
      name.placeholder = `${model.game}.json`;
      byName.hidden = !model.folder;
      consent.hidden = !(model.hides && model.browser);
      allowed.checked = model.allowed;
      if (isNew && model.hides && !model.allowed && bytes.read(consentKey())) choose(true);
      showPlays();
    },
    receive(told) {
      if (told.names) {
        fill(
          names,
          told.names.map((value) => h("option", { value })),
        );
      } else {
        say(told);
      }
    },
  };
}
