/* global SOURCES, PANES */
// The kernel writes SOURCES, each module after those it imports, and PANES above this line.

const addresses = new Map();
for (const [name, source] of Object.entries(SOURCES)) {
  const linked = source.replace(/"puzzlekit:([^"]+)"/g, (_, path) => JSON.stringify(addresses.get(path)));
  addresses.set(name, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
}

// A module is never unloaded, so a page keeps one copy however often a cell is run.
const loaded = (globalThis[Symbol.for("puzzlekit")] ??= new Map());
const version = JSON.stringify(SOURCES);
if (!loaded.has(version)) {
  const names = ["workbench.js", ...PANES.map((name) => `panes/${name}.js`)];
  loaded.set(version, Promise.all(names.map((name) => import(addresses.get(name)))));
}
const [workbench, ...panes] = await loaded.get(version);
addresses.forEach((address) => URL.revokeObjectURL(address));

export default {
  render: ({ model, el }) =>
    workbench.render(model, el, Object.fromEntries(PANES.map((name, i) => [name, panes[i].default]))),
};
