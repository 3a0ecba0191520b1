// Small builders. Children given as strings are always text, never markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat().filter((child) => child != null && child !== false);

/** An HTML element: h("button.pk-small", { onclick }, "Undo"). */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (tag === "button") element.type = "button";
  return build(element, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replace an element's children, leaving out those that are null or false. */
export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A line drawing on a 24 by 24 grid. */
export function icon(path) {
  return svg(
    "svg",
    { class: "pk-icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: path }),
  );
}

export function iconButton(label, path, onclick, title = label) {
  return h("button.pk-icon-button", { "aria-label": label, title, onclick }, icon(path));
}

/** Unlike `disabled`, this keeps the focus, which would otherwise fall back to the notebook and its shortcuts. */
export function enable(button, enabled) {
  if (button.ariaDisabled !== String(!enabled)) button.ariaDisabled = String(!enabled);
}

/** What has the focus in an element's document, or in its shadow root. */
export const focused = (element) => element.getRootNode().activeElement ?? null;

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
