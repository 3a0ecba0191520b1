// Synthesised tones, through one audio context for the page.

const SILENT = 0.0001;
let context = null;
let noise = null;

/** @returns {[AudioScheduledSourceNode, any]} */
function noiseSource(hertz) {
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
  const filter = source.connect(
    new BiquadFilterNode(context, { type: "bandpass", frequency: hertz, Q: 0.7 }),
  );
  return [source, filter];
}

function sound([hertz, start, seconds, wave, volume, slideTo]) {
  const from = context.currentTime + start;
  const [source, pitched = source] =
    wave === "noise" ? noiseSource(hertz) : [new OscillatorNode(context, { type: wave, frequency: hertz })];
  pitched.frequency.setValueAtTime(hertz, from);
  if (slideTo) pitched.frequency.exponentialRampToValueAtTime(slideTo, from + seconds);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(SILENT, from);
  envelope.gain.linearRampToValueAtTime(Math.max(SILENT, Math.min(volume, 1)), from + 0.005);
  envelope.gain.exponentialRampToValueAtTime(SILENT, from + seconds);
  pitched.connect(envelope).connect(context.destination);
  source.start(from);
  source.stop(from + seconds + 0.02);
}

export function playTones(tones, stage) {
  // Browsers allow no sound before the first gesture, and would play it all late.
  if (navigator.userActivation?.hasBeenActive === false) return;
  // After the frame is painted, which matters more.
  requestAnimationFrame(() => {
    if (!stage.offsetParent) return;
    setTimeout(() => {
      context ??= new AudioContext();
      if (context.state === "suspended") context.resume();
      tones.forEach(sound);
    });
  });
}
