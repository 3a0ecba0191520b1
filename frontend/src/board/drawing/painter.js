// The SVG painter. The kernel writes each sprite's markup, with all text escaped; this only places them.

import { useMemo } from "preact/hooks";

export const holding = (markup = "") => ({ dangerouslySetInnerHTML: { __html: markup } });

export const styleOf = ({ x, y, angle, scale, opacity }) => ({
  transform: `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${scale})`,
  opacity,
});

export function Layer({ items, sprites }) {
  // Preact passes over an element that it has been given before.
  function draw(item) {
    item.drawn ??= (
      <g key={item.id} data-id={item.id} style={styleOf(item)} {...holding(sprites[item.sprite])} />
    );
    return item.drawn;
  }
  return useMemo(() => <g>{[...items.values()].map(draw)}</g>, [items]);
}

export const pieceIn = (stage, id) => stage.querySelector(`.pk-pieces [data-id="${CSS.escape(id)}"]`);

/** A sprite among words. */
export const Sprite = ({ markup }) => (
  <svg class="pk-sprite" viewBox="-0.5 -0.5 1 1" aria-hidden="true" {...holding(markup)} />
);
