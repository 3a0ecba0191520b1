// The files that a page carries, and those of Pyodide, which it may have to fetch. Each of those is checked.

/** A download that brings nothing for this long is given up. */
const PATIENCE_MS = 30_000;

const parcel = (name) => document.getElementById(`pk-parcel-${name}`);

export async function unpacked(name) {
  const packed = await fetch(`data:;base64,${parcel(name).textContent}`);
  const stream = packed.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** By name. `progress` is given the part of them that has arrived, from 0 to 1. */
export async function runtimeFiles({ sources, files }, progress) {
  const total = Object.values(files).reduce((sum, [size]) => sum + size, 0);
  const arrived = {};

  async function file([name, [size, hash]]) {
    const count = (bytes) => {
      arrived[name] = bytes;
      progress(Object.values(arrived).reduce((sum, each) => sum + each) / total);
    };
    if (parcel(name)) return [name, await unpacked(name).finally(() => count(size))];
    let failure;
    for (const source of sources) {
      try {
        return [name, await checked(await downloaded(source + name, size, count), hash)];
      } catch (error) {
        if (!failure?.damaged) failure = error;
      }
    }
    throw failure;
  }
  return Object.fromEntries(await Promise.all(Object.entries(files).map(file)));
}

const damaged = () => Object.assign(new Error("A file of Pyodide is not as expected."), { damaged: true });

/** With `integrity`, fetch would show nothing until it had the whole file. */
async function downloaded(address, size, count) {
  const stalled = new AbortController();
  const bytes = new Uint8Array(size);
  const wait = () => setTimeout(() => stalled.abort(), PATIENCE_MS);
  let timer = wait();
  try {
    /** @type {RequestInit} */
    const options = { signal: stalled.signal, credentials: "omit", referrerPolicy: "no-referrer" };
    const response = await fetch(address, options);
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    const reader = response.body.getReader();
    for (let at = 0; ; ) {
      const { done, value } = await reader.read();
      if (done) return bytes;
      if (at + value.length > size) throw damaged();
      bytes.set(value, at);
      at += value.length;
      count(at);
      clearTimeout(timer);
      timer = wait();
    }
  } finally {
    clearTimeout(timer);
  }
}

/** The browser does the check, since a page served without TLS has no `crypto.subtle`. */
async function checked(bytes, hash) {
  const digest = String.fromCharCode(...hash.match(/../g).map((pair) => Number.parseInt(pair, 16)));
  const address = URL.createObjectURL(new Blob([bytes]));
  try {
    await fetch(address, { integrity: `sha256-${btoa(digest)}` });
    return bytes;
  } catch {
    throw damaged();
  } finally {
    URL.revokeObjectURL(address);
  }
}
