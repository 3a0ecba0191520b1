// A scene's own buttons, in their rows under the board.

import { useMemo, useRef } from "preact/hooks";
import { Button } from "../../panes/parts.js";
import { Sprite } from "../drawing/painter.js";
import { Mark } from "../overlays/marks.js";
import { useResize } from "./resize.js";

/** The first word that all of a named row of pictured buttons share. It need not be shown on each. */
function sharedWord(group, members) {
  const [word] = members[0][1].match(/^\S+ /) ?? [];
  const all = word && members.every(([, label, , icon]) => icon && label.startsWith(word));
  return group && all && members.length > 2 ? word : "";
}

export function Buttons({ scene, spots, send }) {
  // The buttons keep the most room that they have needed at this width, so that fewer do not move the board.
  const measuredAt = useRef(0);
  const element = useResize((box) => {
    if (!box.clientWidth || box.closest("[data-editing]")) return;
    if (box.offsetWidth !== measuredAt.current) box.style.removeProperty("--pk-room");
    measuredAt.current = box.offsetWidth;
    box.style.setProperty("--pk-room", `${box.getBoundingClientRect().height}px`);
  });

  function button([group, label, enabled, icon, pressed, words, preview], skipped) {
    const name = String([group, label]);
    const mark = scene.marks?.buttons.get(name);
    const [show, hide] = [preview, 0].map((picture) => () => spots.showPreview(picture));
    return (
      <Button
        key={label}
        // One that is already under the pointer may have a new preview.
        ref={(drawn) => void (drawn?.matches(":hover, :focus-visible") && show())}
        class={scene.pointer?.buttons.map(String).includes(name) ? "pk-hinted" : null}
        off={!enabled}
        title={words || (skipped && label)}
        aria-label={skipped ? label : null}
        aria-pressed={pressed}
        aria-description={mark?.words}
        onClick={() => send("button", { revision: scene.revision, group, label })}
        {...{ onPointerEnter: show, onFocus: show, onPointerLeave: hide, onBlur: hide }}
      >
        {icon > 0 && <Sprite markup={scene.sprites[icon]} />}
        <span>{label.slice(skipped.length)}</span>
        {mark && <Mark kind={mark.kind} />}
      </Button>
    );
  }

  function row(group) {
    const members = scene.buttons.filter(([name]) => name === group);
    const skipped = sharedWord(group, members);
    return (
      <div key={group} class="pk-row" role="group" aria-label={group || null}>
        {group && members.length > 1 && <span class="pk-row-name">{group}</span>}
        {members.map((member) => button(member, skipped))}
      </div>
    );
  }

  const groups = [...new Set(scene.buttons.map(([group]) => group))];
  const rows = useMemo(() => groups.map(row), [scene.buttons, scene.pointer, scene.marks]);
  return (
    <div class="pk-buttons" ref={element}>
      {rows}
    </div>
  );
}
