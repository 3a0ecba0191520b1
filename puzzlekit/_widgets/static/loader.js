// The kernel writes SOURCES, each module after those it imports, and PANES above this line.

async function link() {
  const addresses = new Map();
  for (const [name, source] of Object.entries(SOURCES)) {
    const linked = source.replace(/"puzzlekit:([^"]+)"/g, (_, path) => JSON.stringify(addresses.get(path)));
    addresses.set(name, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
  }
  const names = ["workbench.js", ...PANES.map((name) => `panes/${name}.js`)];
  const modules = await Promise.all(names.map((name) => import(addresses.get(name))));
  for (const address of addresses.values()) URL.revokeObjectURL(address);
  return modules;
}

/** A module is never unloaded, so a page keeps one copy however often a cell is run. */
function modules() {
  const key = Symbol.for("puzzlekit");
  globalThis[key] ??= new Map();
  const version = JSON.stringify(SOURCES);
  if (!globalThis[key].has(version)) globalThis[key].set(version, link());
  return globalThis[key].get(version);
}

/** anywidget stops passing on messages for good if a busy page took over two seconds to load this script. */
async function hearDirectly(model) {
  const real = await model.widget_manager?.get_model(model.get("_name")).catch(() => null);
  const hear = real && Object.getPrototypeOf(Object.getPrototypeOf(real))._handle_comm_msg;
  if (hear) real.comm?.on_msg(hear.bind(real));
}

export default {
  async render({ model, el }) {
    const [[workbench, ...panes]] = await Promise.all([modules(), hearDirectly(model)]);
    return workbench.render(model, el, Object.fromEntries(PANES.map((name, i) => [name, panes[i].default])));
  },
};
