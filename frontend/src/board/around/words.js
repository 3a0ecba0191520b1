// What a scene says away from the board: its log, its help and its tables.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Slot } from "../../panes/parts.js";

/**
 * The log tells the player's move, and then the bots' answers as they come. An answer that changes the player's
 * figures matters more than what led to it, so it is scrolled to, unless there is other news.
 */
export function Log({ scene: { log, stats }, element }) {
  const last = useRef({ log, stats, scrolled: false }).current;
  useLayoutEffect(() => {
    const answered = last.log[0] === log[0] && log.slice(0, -1).includes(last.log.at(-1));
    if (answered && last.stats !== stats && !element.offsetTop) {
      element.parentNode.scrollTop = element.lastChild.offsetTop - 2;
      last.scrolled = true;
    } else if (last.scrolled && !answered) [element.parentNode.scrollTop, last.scrolled] = [0, false];
  }, [log.join()]);
  useLayoutEffect(() => void Object.assign(last, { log, stats }));
  return log.map((line, index) => <span key={`${index} ${line}`}>{line} </span>);
}

export const Guide = ({ scene: { help, tables }, helpId }) => (
  <Slot name="guide">
    <p class="pk-by-touch">By touch, a tap is a click, and a long press is a right click.</p>
    <p class="pk-help" id={helpId}>
      {help}
    </p>
    <div class="pk-tables">
      {tables.map(([title, [heading = [], ...rows]]) => (
        <table>
          <caption>{title}</caption>
          <thead>
            <tr>{heading.map((cell) => (cell ? <th>{cell}</th> : <td />))}</tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr>
                {row.map((cell) => (
                  <td>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  </Slot>
);
