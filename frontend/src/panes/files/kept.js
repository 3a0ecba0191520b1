// Drawings in the browser's storage.

function guarded(step, otherwise) {
  try {
    return step();
  } catch {
    return otherwise;
  }
}

export const drawingPrefix = (game) => `puzzlekit drawing ${game} `;

/** The text of each drawing, by its id. */
export function drawings(game) {
  const prefix = drawingPrefix(game);
  const keys = guarded(() => Object.keys(localStorage), []).filter((key) => key.startsWith(prefix));
  return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), localStorage.getItem(key)]));
}

/** Whether it could be kept. Nothing pushes it out. */
export const keepDrawing = (game, id, copy) =>
  guarded(() => {
    localStorage.setItem(drawingPrefix(game) + id, copy);
    return true;
  }, false);

export function setDrawingAside(game, id) {
  const key = drawingPrefix(game) + id;
  guarded(() => {
    localStorage.setItem(`puzzlekit damaged drawing ${game} ${id}`, localStorage.getItem(key));
    localStorage.removeItem(key);
  });
}
