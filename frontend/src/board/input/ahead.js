// Answers input at once: with the picture that the session sent ahead for it, or else by showing the press.
// Such a picture is a guess, which stands until the session's next frame or its answer.

import { patched } from "../drawing/picture.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export function createAhead({ stage, scene, link, spots, show }) {
  /** The picture that the session last sent, and patches for it by input. */
  let picture = null;
  let offers = new Map();
  /** The spots that have keys of their own, which only the session can read. */
  let keyed = [];
  /** The patch that was shown for the input that awaits its answer. */
  let guess = null;

  function offer(ahead) {
    for (const [, patch] of ahead.pictures) Object.assign(picture.sprites, patch.sprites);
    offers = new Map(
      ahead.pictures.flatMap(([inputs, patch]) => inputs.map((input) => [JSON.stringify(input), patch])),
    );
    keyed = ahead.keyed;
    stage.dataset.offers = ahead.pictures.length;
    // These come after the strokes of a canvas board, which can now be shown again.
    if (!scene.guessed) delete stage.dataset.ahead;
  }

  function offerFor(verb, { revision, again = revision, spot, button, group, label, names }) {
    if (!link.settled() || revision !== scene.revision) return null;
    const input = {
      click: again === revision && [verb, spot, button],
      button: [verb, group, label],
      key: !keyed.includes(spot) && [verb, names?.find((name) => scene.keys.includes(name))],
    }[verb];
    return offers.get(JSON.stringify(input));
  }

  function forgetOffers() {
    offers.clear();
    delete stage.dataset.offers;
  }

  async function showGuess(patch, answered) {
    guess = patch;
    forgetOffers();
    // A canvas board is painted by the kernel, so until then its SVG layers stand in for it.
    const all = patch.ground || patch.set.view || patch.set.paper || stage.dataset.ahead === "all";
    stage.dataset.ahead = all ? "all" : "pieces";
    show(patched(picture, patch), { ...patch, guessed: true });
    await answered;
    if (scene.guessed) answer({});
    guess = null;
  }

  function send(verb, values) {
    const patch = offerFor(verb, values);
    const answered = link.send("board", verb, values);
    if (patch) showGuess(patch, answered);
    else if (verb === "click" || verb === "key") spots.press(values.spot, answered);
    return answered;
  }

  /** Show a frame from the session, without the motion and tones that a guess has already played. */
  function answer(patch) {
    forgetOffers();
    if (scene.guessed && !same(patch.set, guess.set)) delete stage.dataset.ahead;
    picture = patched(picture, patch);
    const fresh = (name) => (same(patch[name], guess?.[name]) ? null : patch[name]);
    show(picture, { ...patch, motion: fresh("motion"), tones: fresh("tones") });
  }

  return { offer, send, answer };
}
