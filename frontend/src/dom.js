// Small helpers for the page.

/** An HTML element: h("p.pk-closed", { role: "alert" }, words). Strings are always text, never markup. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes))
    if (value !== false) element.setAttribute(name, value === true ? "" : value);
  element.append(...children);
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** What has the focus in an element's document, or in its shadow root. */
export const focused = (element) => element.getRootNode().activeElement ?? null;

/** Give an element the focus, and a key that was pressed elsewhere. */
export function handTo(element, event) {
  element.focus({ preventScroll: true });
  element.dispatchEvent(new KeyboardEvent("keydown", event));
}

export const plural = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const uniqueId = () => `pk-${Math.random().toString(36).slice(2, 12)}`;

/** Copy text, and say so on the button. Pages served without TLS have no clipboard API. */
export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const area = h("textarea.pk-unseen", {}, text);
    button.after(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    button.focus();
    if (!copied) return;
  }
  button.dataset.done = "Copied";
  setTimeout(() => delete button.dataset.done, 1400);
}

/** Wrap a sender so that a drag has one message under way at a time, and its last value always arrives. */
export function latestOnly(send) {
  let busy = false;
  let waiting = null;
  return async (...values) => {
    waiting = values;
    if (busy) return;
    busy = true;
    while (waiting) {
      const next = waiting;
      waiting = null;
      await send(...next);
    }
    busy = false;
  };
}
