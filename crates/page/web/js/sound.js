// Quiet sounds, made on the spot.

import { prefs } from './prefs.js';

/** Each sound's notes, as [hertz, start, length], in seconds. */
const SOUNDS = {
  move: [[240, 0, 0.09]],
  drop: [[190, 0.3, 0.08], [230, 0.43, 0.04]],
  roll: [[420, 0, 0.03], [360, 0.1, 0.03], [460, 0.22, 0.03], [320, 0.38, 0.05]],
  score: [[523, 0.1, 0.14], [784, 0.22, 0.3]],
  refuse: [[140, 0, 0.16]],
  end: [[392, 0.4, 0.2], [523, 0.55, 0.2], [659, 0.7, 0.2], [784, 0.85, 0.5]],
}; // prettier-ignore

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | undefined} */
let audio;

/** @type {(sound: Sound) => void} */
export function playSound(sound) {
  if (prefs.sound !== 'on') return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [frequency, delay, length] of SOUNDS[sound]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
