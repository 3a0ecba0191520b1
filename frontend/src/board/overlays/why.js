// Why did that happen? A button for the designer, and a bar that steps through the last turn's beats.

import { enable, h, setText } from "../../dom.js";

export function createWhy({ scene, send }) {
  /** The beat last asked for, so that quick presses count one each. */
  let wanted = 0;
  function go(beat) {
    wanted = beat === null ? 0 : Math.max(0, Math.min(beat, scene.beat?.[1] ?? beat));
    send("why", { beat: beat === null ? null : wanted });
  }
  const step = (label, sign, by) =>
    h("button", { "aria-label": label, onclick: () => go(wanted + by) }, sign);
  const title = "Step through the last turn";
  const ask = h("button.pk-quiet.pk-why-ask", { title, onclick: () => go(1) }, "Why?");
  const [back, on] = [step("Previous beat", "‹", -1), step("Next beat", "›", 1)];
  const [words, source, code] = [h("span"), h("b"), h("code")];
  const said = h("div", { role: "status" }, h("p", {}, words), h("p", {}, source, " ", code));
  const done = h("button", { onclick: () => go(null) }, "Done");
  const bar = h("div.pk-why-bar", { role: "group", "aria-label": title }, back, on, said, done);
  const element = h("div.pk-why.pk-designers", { hidden: true }, ask, bar);

  return {
    element,
    /** While a beat is shown, the left and right arrows step, and Escape returns to the play. */
    takes(key) {
      const to = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1, Escape: null };
      if (!scene.beat || !(key in to)) return false;
      go(to[key]);
      return true;
    },
    show() {
      element.hidden = !scene.tells_beats;
      ask.hidden = Boolean(scene.beat);
      bar.hidden = !scene.beat;
      if (!scene.beat) return;
      const [number, last, told, rule, line] = scene.beat;
      setText(words, number ? `${number} of ${last}. ${told}` : told);
      setText(source, rule);
      setText(code, line);
      said.title = `${told}\n${line}`;
      enable(back, number > 0);
      enable(on, number < last);
    },
  };
}
