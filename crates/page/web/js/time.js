// Lengths of time and dates, in words.

import { counted } from './lib/words.js';

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

/** What a clock shows: `2d 5h`, `5h 12m` or `4:07`. @type {(ms: number) => string} */
export function clockFace(ms) {
  const left = Math.ceil(ms / SECOND) * SECOND;
  const [days, hours, minutes] = [left / DAY, (left % DAY) / HOUR, (left % HOUR) / MINUTE].map(Math.floor);
  if (days) return `${days}d ${hours}h`;
  if (hours) return `${hours}h ${minutes}m`;
  return `${minutes}:${String((left % MINUTE) / SECOND).padStart(2, '0')}`;
}

/** In its largest unit, and never more than there is. @type {(ms: number) => string} */
export function roughly(ms) {
  if (ms >= DAY) return counted(Math.floor(ms / DAY), 'day');
  if (ms >= HOUR) return counted(Math.floor(ms / HOUR), 'hour');
  return ms >= MINUTE ? counted(Math.floor(ms / MINUTE), 'minute') : 'under a minute';
}

/** A round length of time, such as `45 seconds` or `3 minutes`. @type {(ms: number) => string} */
export const inFull = (ms) => (ms % MINUTE ? counted(Math.round(ms / SECOND), 'second') : roughly(ms));

/** @type {(control: import('./types.js').TimeControl) => string} */
export const clockTerms = ({ initial_ms, increment_ms, each_turn }) =>
  each_turn
    ? `${roughly(initial_ms)} for each turn`
    : `${initial_ms / MINUTE} min + ${increment_ms / SECOND} s a turn`;

/** @type {(unixMs: number) => string} */
export const dated = (unixMs) =>
  new Date(unixMs).toLocaleString(undefined, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
