// The notebook's front end: the workbench as an anywidget module.

import { h } from "../dom.js";
import { announce } from "../notebook/arrival.js";
import { keepPictureCurrent } from "../notebook/saving.js";
import { render } from "../workbench.js";

const MESSAGE = "puzzlekit:message";
const tapped = new WeakSet();

/** JupyterLite's kernel sends its messages as JSON text. */
const unpacked = (content) => (typeof content === "string" ? JSON.parse(content) : content);

/**
 * The model, with the kernel's messages taken straight from its comm.
 *
 * anywidget gives a script two seconds to load. If a busy page takes longer, it still renders the widget, but
 * never passes on another message.
 */
function hearingTheComm(model, widget) {
  if (!widget?.comm) return model;
  if (!tapped.has(widget)) {
    tapped.add(widget);
    widget.comm.on_msg(({ content: { data } }) => {
      if (data.method === "custom") widget.trigger(MESSAGE, unpacked(data.content));
      if (data.method === "update") return update(widget, data.state);
    });
  }
  // In Colab the model's own listener stays, and "msg:custom" would bring each message a second time.
  const renamed = (event) => (event === "msg:custom" ? MESSAGE : event);
  return {
    ...model,
    on: (event, listener) => model.on(renamed(event), listener),
    off: (event, listener) => model.off(renamed(event), listener),
  };
}

/** Tell the workbench when its widget is closed, or its kernel restarts, dies or is shut down. */
function watch(widget, el, signal) {
  const kernel = widget.widget_manager?.kernel;
  const gone = () => widget.trigger(widget.comm ? MESSAGE : "msg:custom", { closed: true });
  const look = () => {
    if (widget.comm_live === false || kernel?.isDisposed || /dead|restarting/.test(kernel?.status)) gone();
  };
  const signals = [kernel?.statusChanged, kernel?.disposed];
  for (const each of signals) each?.connect(look);
  widget.on("comm_live_update", look, el);
  widget.on("comm:close", gone, el);
  widget.on("comm:close", () => leaveBehind(el), el);
  signal.addEventListener("abort", () => {
    for (const each of signals) each?.disconnect(look);
    widget.off(null, null, el);
  });
  look();
}

/** Jupyter takes a closed widget off the page. One that is a cell's own output leaves its dimmed board there. */
function leaveBehind(el) {
  const output = el.parentElement;
  const root = el.querySelector("[data-closed]");
  if (!root || !output?.matches(".jp-OutputArea-output:not(.jupyter-widgets *)")) return;
  // The canvases go with the widget, and the output itself is about to be hidden.
  root.querySelector(".pk-stage").dataset.painter = "svg";
  output.after(h("div.jp-OutputArea-output", {}, h("div.pk-host", {}, root)));
}

/** In Jupyter a comm has one listener, so ours also brings the traits up to date. */
async function update(widget, state) {
  for (const [name, value] of Object.entries(state)) {
    const read = widget.constructor.serializers[name]?.deserialize;
    widget.set_state({ [name]: read ? await read(value, widget.widget_manager) : value });
  }
}

async function renderInNotebook({ model: given, el }) {
  const isNew = !given.get("_seen");
  const widget = await given.widget_manager?.get_model(given.get("_name")).catch(() => null);
  const model = hearingTheComm(given, widget);
  const ended = new AbortController();
  render(model, el, ended.signal);
  if (widget?.trigger) watch(widget, el, ended.signal);
  // Only JupyterLab and Notebook 7 have one.
  const context = given.widget_manager?.context;
  if (context?.model?.cells) keepPictureCurrent(model, context, ended.signal);
  // In a box or an Output, no script of its own has gone ahead of it. It is first laid out when it is on the page.
  const placed = new ResizeObserver(() => {
    placed.disconnect();
    announce(el, isNew && Boolean(el.closest(".widget-container, .widget-output")));
  });
  placed.observe(el);
  return () => ended.abort();
}

// anywidget imports this script afresh for each widget. All use the first copy, so no other is ever compiled.
const key = Symbol.for("puzzlekit BUNDLE_DIGEST");
globalThis[key] ??= { render: renderInNotebook };

export default globalThis[key];
