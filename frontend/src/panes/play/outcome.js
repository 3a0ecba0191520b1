import { fill, h, iconButton, plural, setText } from "../../dom.js";

const HEADLINES = { won: "You won!", lost: "You lost", drawn: "A draw", finished: "Finished" };

/** A record is the most that one game has reached. A name of one word does not say so by itself. */
function recordName(name) {
  const [word, ...more] = name.toLowerCase().split(" ");
  return more.length ? name : `${word.endsWith("s") ? "most" : "highest"} ${word}`;
}

export default function outcome({ slots, send, link, focusBoard }) {
  const banner = h("div.pk-outcome", { role: "status", hidden: true });
  const best = h("p.pk-best");
  const uncounted = h("p.pk-best");
  slots.news.append(banner);
  slots.guide.append(best, uncounted);
  let shown = null;

  function button(selector, label, action) {
    const onclick = () => {
      action();
      focusBoard();
    };
    return h(selector, { onclick }, label);
  }

  function draw({ seats, rivals, offer, records, names, watching }, note) {
    const [result, lines] = seats[link.seat - 1];
    const winner = rivals ? seats.findIndex(([each]) => each === "won") + 1 : 0;
    banner.dataset.outcome = result;
    fill(
      banner,
      iconButton("Hide the result", "M7 7l10 10M17 7L7 17", () => {
        banner.hidden = true;
        focusBoard();
      }),
      h(
        "strong",
        {},
        winner
          ? `${names?.[winner] ?? `Seat ${winner}`} wins`
          : (HEADLINES[watching ? "finished" : result] ?? result),
      ),
      lines.map((line) => h("span", {}, line)),
      records.length ? h("em", {}, `A new record: ${records.map(recordName).join(", ")}`) : null,
      note && result !== "lost" ? h("span.pk-caption", {}, note) : null,
      h(
        "div.pk-row",
        {},
        offer && button("button.pk-primary", offer, () => send("accept")),
        result === "lost" &&
          button("button", "Take it back", () => link.send("timeline", "step", { by: -1 })),
        button("button", "Play again", () => link.send("timeline", "again")),
      ),
    );
  }

  return {
    update(model) {
      const listed = Object.entries(model.best).map(
        ([name, value]) => `${recordName(name)} (${value.toLocaleString("en")})`,
      );
      if (model.fewest !== null) listed.push(`won in ${plural(model.fewest, "move")}`);
      setText(best, listed.length ? `Your records: ${listed.join(", ")}` : "");
      const note = model.uncounted && `This game does not count towards your progress: ${model.uncounted}.`;
      setText(uncounted, note);
      const state = JSON.stringify([model.ending, link.seat, note]);
      if (state === shown) return;
      shown = state;
      banner.hidden = !model.ending;
      if (model.ending) draw(model.ending, note);
    },
  };
}
