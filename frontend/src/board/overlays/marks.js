// Marks on the spots and buttons that play a move. Each kind has its own outline and sign, as well as a colour.

const SHAPES = {
  winning: ["M12 1.5a10.5 10.5 0 1 0 .01 0z", "M7 12.5l3.5 3.5L17 8.5"],
  slower: ["M12 1.5L23 21.5H1z", "M8.5 15.5h7M12 12v7"],
  drawing: ["M1.5 5h21v14h-21z", "M8 10h8M8 14h8"],
  fatal: ["M2.5 2.5h19v19h-19z", "M8 8l8 8M16 8l-8 8"],
  unknown: ["M12 .5L23.5 12 12 23.5.5 12z", "M9.5 9.5a2.5 2.5 0 1 1 2.5 2.5v1.5M12 17h.01"],
};

export const Mark = ({ kind, ...box }) => (
  <svg class="pk-mark" data-kind={kind} viewBox="0 0 24 24" aria-hidden="true" {...box}>
    <path d={SHAPES[kind][0]} />
    <path class="pk-sign" d={SHAPES[kind][1]} />
  </svg>
);

/** From [move, kind, words], [id, move] and [group, label, move]: the marks by id, and by `group,label`. */
export function marksOf({ moves = [], spots = [], buttons = [] }) {
  const said = new Map(moves.map(([move, kind, words]) => [move, { kind, words }]));
  const byPlace = (rows) => new Map(rows.map((row) => [String(row.slice(0, -1)), said.get(row.at(-1))]));
  return { spots: byPlace(spots), buttons: byPlace(buttons) };
}
