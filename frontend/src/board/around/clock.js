// The move clock. It runs here, since the kernel may be busy, and only while the board can be seen.

import { useLayoutEffect, useState } from "preact/hooks";
import { useEvent } from "../../panes/parts.js";

const TICK_MS = 100;

/** `clock` is [seconds, serial], or null. A new serial is a new move. */
export function Clock({ scene: { clock }, stage, send }) {
  const [inView, setInView] = useState(false);
  const [hidden, setHidden] = useState(document.hidden);
  const look = (entries) => setInView(entries.at(-1).isIntersecting);
  useLayoutEffect(() => new IntersectionObserver(look).observe(stage), []);
  useEvent(document, "visibilitychange", () => setHidden(document.hidden));
  return clock && <Countdown key={clock[1]} clock={clock} seen={inView && !hidden} send={send} />;
}

function Countdown({ clock: [seconds, serial], seen, send }) {
  const [left, setLeft] = useState(seconds);
  const running = seen && left > 0;
  useLayoutEffect(() => {
    if (!left) send("timeout", { serial });
    if (!running) return;
    const end = performance.now() + 1000 * left;
    const ticker = setInterval(() => setLeft(Math.max(0, end - performance.now()) / 1000), TICK_MS);
    return () => clearInterval(ticker);
  }, [running]);
  return (
    <div
      class={left < Math.min(3, seconds / 2) ? "pk-clock pk-urgent" : "pk-clock"}
      role="timer"
      aria-label="Time left for this move"
      data-running={running ? "" : null}
    >
      <div class="pk-clock-track">
        <div class="pk-clock-bar" style={{ scale: `${left / seconds} 1` }} />
      </div>
      <span class="pk-clock-digits">{Math.ceil(left)} s</span>
    </div>
  );
}
