// Quiet sounds, synthesised.

import { preferences } from "./preferences.js";

/** Each note is its pitch in hertz and its start in seconds. */
const TUNES = {
  turn: [[660, 0]],
  rival: [
    [784, 0],
    [988, 0.16],
    [784, 0.6],
    [988, 0.76],
  ],
  knock: [
    [150, 0],
    [140, 0.14],
  ],
  gin: [
    [523, 0],
    [659, 0.09],
    [784, 0.18],
    [1047, 0.27],
  ],
  win: [
    [392, 0],
    [523, 0.12],
    [659, 0.24],
    [784, 0.36],
    [659, 0.54],
    [1047, 0.66],
  ],
};

/** @type {AudioContext | undefined} */
let context;

/** Browsers allow sound only after a tap or a key. Some count one on the page before. */
export async function allowSound() {
  if (!preferences().sound) return;
  context ??= new AudioContext();
  if (context.state !== "running") await context.resume();
}

for (const type of ["pointerup", "keydown"]) addEventListener(type, allowSound);

/**
 * @param {AudioContext} audio
 * @param {number} start
 * @param {number} loudness
 * @param {number} seconds
 */
function fading(audio, start, loudness, seconds) {
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(loudness, start + 0.008);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  envelope.connect(audio.destination);
  return envelope;
}

/** @param {keyof typeof TUNES | "card"} name */
export function sound(name) {
  if (context?.state !== "running" || !preferences().sound) return;
  const now = context.currentTime;
  if (name === "card") {
    const buffer = new AudioBuffer({ length: 6000, sampleRate: 48000 });
    buffer.copyToChannel(
      Float32Array.from({ length: 6000 }, () => Math.random() * 2 - 1),
      0,
    );
    const hiss = new AudioBufferSourceNode(context, { buffer });
    const paper = new BiquadFilterNode(context, { type: "bandpass", frequency: 2200 });
    hiss.connect(paper).connect(fading(context, now, 0.12, 0.11));
    hiss.start();
    return;
  }
  for (const [frequency, offset] of TUNES[name]) {
    const [loudness, seconds] =
      name === "knock" ? [0.3, 0.12] : [name === "rival" ? 0.25 : 0.06, 0.55];
    const note = new OscillatorNode(context, { frequency, type: "triangle" });
    note.connect(fading(context, now + offset, loudness, seconds));
    note.start(now + offset);
    note.stop(now + offset + seconds);
  }
}
