// Bundles each file of src/entries/ into puzzlekit/_frontend/. With --check, only compares.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const outdir = join(here, "..", "puzzlekit", "_frontend");

/** This one is written into a notebook's outputs, as a plain script. */
const INLINE = "arrival.js";

/** @type {import("esbuild").BuildOptions & { write: false }} */
const options = {
  absWorkingDir: here,
  outdir,
  bundle: true,
  target: "es2022",
  minify: true,
  loader: { ".js": "jsx" },
  jsx: "automatic",
  jsxImportSource: "preact",
  // The bundle is the same whether node_modules is a folder or a link to one.
  preserveSymlinks: true,
  write: false,
};
const footer = {
  js: `/* This may include Preact.\n${readFileSync(join(here, "node_modules/preact/LICENSE"))}*/`,
};
const outputFiles = readdirSync(join(here, "src", "entries")).flatMap((name) => {
  const kind = name === INLINE ? {} : { format: /** @type {const} */ ("esm"), footer };
  return buildSync({ ...options, ...kind, entryPoints: [`src/entries/${name}`] }).outputFiles;
});

/** A script may write "BUNDLE_DIGEST" for a string that differs from one version of it to the next. */
function stamped(text) {
  return text.replaceAll("BUNDLE_DIGEST", createHash("sha256").update(text).digest("hex").slice(0, 16));
}

const wanted = new Map(outputFiles.map(({ path, text }) => [basename(path), stamped(text)]));
const found = new Map(
  readdirSync(outdir)
    .filter((name) => /\.(js|css)$/.test(name))
    .map((name) => [name, readFileSync(join(outdir, name), "utf8")]),
);
const stale = [...new Set([...wanted.keys(), ...found.keys()])].filter(
  (name) => wanted.get(name) !== found.get(name),
);

if (!process.argv.includes("--check")) {
  for (const name of stale) {
    if (wanted.has(name)) writeFileSync(join(outdir, name), wanted.get(name));
    else rmSync(join(outdir, name));
  }
} else if (stale.length) {
  console.error(
    `Out of date in puzzlekit/_frontend: ${stale.join(", ")}. Run: npm run build --prefix frontend`,
  );
  process.exitCode = 1;
}
