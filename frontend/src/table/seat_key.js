// The secret by which a table knows this person again. It is kept in the browser, or comes in a link's fragment.

let known = "";
const name = () => `puzzlekit key ${location.pathname}`;

export function seatKey() {
  known = location.hash.slice(1);
  if (known) history.replaceState(null, "", location.pathname);
  // A seat's link that is opened in this tab changes only the fragment, which loads nothing by itself.
  addEventListener("hashchange", () => location.hash && location.reload());
  return {
    get() {
      try {
        return known || localStorage.getItem(name()) || "";
      } catch {
        return known;
      }
    },
    set(key) {
      known = key;
      try {
        localStorage.setItem(name(), key);
      } catch {
        // With no storage, the address keeps the seat over a reload.
        history.replaceState(null, "", `#${key}`);
      }
    },
  };
}

export const tableLink = () => location.origin + location.pathname;
export const seatLink = () => `${tableLink()}#${known}`;
