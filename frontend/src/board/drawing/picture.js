// A picture is all that the session has said of a scene. A patch makes a new one, so an earlier one can be shown again.

export const BLANK = {
  ...{ view: [0, 0, 1, 1], status: "", keys: [], handles: {}, stats: [], buttons: [], tables: [], log: [] },
  ...{ ground: new Map(), pieces: new Map(), spots: new Map(), sprites: {} },
};

export const itemOf = ([sprite, x, y, angle, scale, opacity]) => ({ sprite, x, y, angle, scale, opacity });

function spotOf([x, y, w, h, label, clickable, words, preview, hexagon]) {
  return { x, y, w, h, label, clickable, words, preview, hexagon };
}

/** Each row that is put comes with the id that it follows. The rest keep their order. */
function patchedList(list, changes, read) {
  if (!changes) return list;
  const [put, dropped] = changes;
  const gone = new Set([...dropped, ...put.map(([id]) => id)]);
  const following = new Map(put.map(([id, after, row]) => [after, { id, ...read(row) }]));
  const next = new Map();
  const add = (first) => {
    for (let entry = first; entry; entry = following.get(entry.id)) next.set(entry.id, entry);
  };
  add(following.get(null));
  for (const entry of list.values()) if (!gone.has(entry.id)) add(entry);
  return next;
}

/** `sprites` holds markup by number. It only grows, so the pictures that follow a whole one all share it. */
export function patched(picture, patch) {
  const old = patch.full ? { ...BLANK, sprites: {} } : picture;
  Object.assign(old.sprites, patch.sprites);
  return {
    ...old,
    ...patch.set,
    ground: patchedList(old.ground, patch.ground, itemOf),
    pieces: patchedList(old.pieces, patch.pieces, itemOf),
    spots: patchedList(old.spots, patch.spots, spotOf),
  };
}
