// The news shows one message at a time: the latest, unless another must be answered first.

/** Of those that come together, the first here is shown. */
const KINDS = [
  "fault",
  "consent",
  "notice",
  "reply",
  "changed",
  "outcome",
  "stop",
  "advice",
  "said",
  "offer",
];
const STANDING = { fault: 1, consent: 1, said: -1, offer: -2 };

export function createNews(bulletin) {
  const posted = new Set();
  let moment = 0;

  function review() {
    const [first] = [...posted].sort((a, b) => b.standing - a.standing || b.when - a.when || a.rank - b.rank);
    for (const each of posted) each.element.hidden = each !== first;
    bulletin.scrollTop = 0;
  }

  return {
    /** Messages posted from now on are later than those before. */
    tick: () => moment++,
    /** Returns a function that takes the message away. */
    post(kind, element) {
      const message = { element, when: moment, standing: STANDING[kind] ?? 0, rank: KINDS.indexOf(kind) };
      posted.add(message);
      review();
      return () => {
        posted.delete(message);
        review();
      };
    },
  };
}
