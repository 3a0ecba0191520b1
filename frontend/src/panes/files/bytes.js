// The browser's storage, as text by key. It may be full, or forbidden, as in another site's frame.

function guarded(step, otherwise) {
  try {
    return step();
  } catch {
    return otherwise;
  }
}

export const keys = () =>
  guarded(() => Object.keys(localStorage), []).filter((key) => key.startsWith("puzzlekit "));

export const read = (key) => guarded(() => localStorage.getItem(key), null);

/** Null removes it. Returns whether that could be done. */
export const write = (key, text) =>
  guarded(() => {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  }, false);
