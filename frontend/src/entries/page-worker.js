// The web worker of an exported page. It starts Python from files that the page has checked, and runs the session.

const ROOT = "/page";

const imported = (bytes) =>
  import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }))).catch(() => evaluated(bytes));

/** In a page opened from a file, WebKit lets a worker import nothing. Each of Pyodide's modules has one export that we use. */
function evaluated(bytes) {
  const body = new TextDecoder()
    .decode(bytes)
    .replaceAll("import.meta.url", "location.href")
    .replace(/\bexport default (\w+)/, "return { default: $1 }")
    .replace(/\bexport\{(\w+) as loadPyodide[^}]*\}/, "return { loadPyodide: $1 }");
  return new Function(`"use strict";${body}`)();
}

async function startPython(runtime, abi) {
  // A page opened from a file can have no module worker, and Pyodide takes one that has this for too old.
  self.importScripts = undefined;
  self.fetch = async (address) =>
    new Response(runtime[String(address).split("/").pop()], {
      headers: { "Content-Type": "application/wasm" },
    });
  // Where it cannot be compiled, Pyodide would only log that, and never finish.
  const compiled = WebAssembly.compile(runtime["pyodide.asm.wasm"]);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    try {
      return { module: await compiled, instance: await WebAssembly.instantiate(await compiled, imports) };
    } catch (error) {
      fail("python", error);
      throw error;
    }
  };
  const [loader, emscripten] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => imported(runtime[name])),
  );
  return loader.loadPyodide({
    indexURL: "https://runtime.invalid/",
    createPyodideModule: emscripten.default,
    lockFileContents: { info: { abi_version: abi }, packages: {} },
  });
}

function startGame(python, { files, contents, folders, setting, kept }) {
  let at = 0;
  for (const [name, size] of files) {
    const path = name.startsWith("/") ? name : `${ROOT}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, contents.subarray(at, at + size));
    at += size;
  }
  const sys = python.pyimport("sys");
  const gc = python.pyimport("gc");
  sys.dont_write_bytecode = true;
  for (const folder of [...folders].reverse()) sys.path.insert(0, `${ROOT}/${folder}`);
  python.FS.chdir(`${ROOT}/${folders[0]}`);
  // Next to nothing that an import makes is garbage.
  gc.disable();
  const page = python.pyimport("puzzlekit._page.player");
  const difference = page.difference(setting);
  if (difference) throw Object.assign(new Error(difference), { stage: "differs" });
  const player = page.Player(setting, kept, (text) => postMessage(text));
  gc.freeze();
  gc.enable();
  return player;
}

function fail(stage, error) {
  console.error(error);
  postMessage({ failed: stage });
}

self.onmessage = async ({ data }) => {
  let stage = "python";
  try {
    const python = await startPython(data.runtime, data.abi);
    stage = "game";
    postMessage({ reached: stage });
    const player = startGame(python, data);
    self.onmessage = ({ data: text }) => {
      try {
        player.receive(text);
      } catch (error) {
        fail("play", error);
      }
    };
    postMessage({ reached: "play" });
  } catch (error) {
    fail(error.stage ?? stage, error);
  }
};
