// Looking back through a game, while it goes on or afterwards.

import { get } from '../api.js';
import { h, redraw } from '../lib/dom.js';
import { iconButton } from '../ui/controls.js';
import { reasonOf } from '../ui/task.js';
import { stepper } from '../ui/layout.js';

/** @import { CommonView as View } from '../types.js' */
/** @import { Session } from './session.js' */

const AUTOPLAY_MS = 800;

export class Replay {
  /** How many events are shown; all of them when this is undefined. @type {number | undefined} */
  ply;
  /** The earlier position that is on the board. @type {View | undefined} */
  view;
  #autoplay = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.listeners.push((before) => {
      const { ply } = this;
      const isGone = ply !== undefined && (session.state.events_from < ply || session.events.length <= ply);
      // An earlier position shows the hand of whoever looked back, which the next person must not see.
      if (isGone || session.state.view.seat !== before.view.seat) void this.goTo(Infinity);
    });
    session.signal.addEventListener('abort', () => this.#pause());
  }

  /** @type {(ply: number) => Promise<void>} */
  async goTo(ply) {
    const { events, state, command } = this.#session;
    this.ply = ply < events.length ? ply : undefined;
    if (this.ply === undefined) {
      this.view = undefined;
      return this.#pause();
    }
    try {
      const { seat } = state.view;
      const looker = seat && state.status !== 'over' ? `?seat=${seat}` : '';
      /** @type {import('../types.js').PastPosition} */
      const { view } = await get(`tables/${state.id}/positions/${ply}${looker}`);
      if (this.ply === ply && this.#session.state.view.seat === seat) this.view = view;
    } catch (error) {
      command.problem = reasonOf(error);
      this.#pause();
    }
    redraw();
  }

  /** Goes by decisions, so that a roll or a draw comes with the action before it. @type {(by: number) => Promise<void>} */
  step(by) {
    const { events } = this.#session;
    const stops = [...events.flatMap(({ chance }, ply) => (chance ? [] : ply)), events.length];
    const now = this.ply ?? events.length;
    const ahead = by > 0 ? stops.filter((ply) => ply > now) : stops.filter((ply) => ply < now).reverse();
    return this.goTo(ahead[Math.min(Math.abs(by), ahead.length) - 1] ?? now);
  }

  #pause() {
    clearInterval(this.#autoplay);
    this.#autoplay = 0;
    redraw();
  }

  #play() {
    if (this.ply === undefined) void this.step(-Infinity);
    this.#autoplay = setInterval(() => this.step(1), AUTOPLAY_MS);
  }

  controls() {
    const { events } = this.#session;
    const first = events.findIndex(({ chance }) => !chance);
    const autoplay = this.#autoplay
      ? iconButton('stop', 'Stop the replay', () => this.#pause(), { key: 'autoplay' })
      : iconButton('play', 'Replay', () => this.#play(), { key: 'autoplay', disabled: first < 0 });
    const can = { back: first >= 0 && (this.ply ?? events.length) > first, forward: this.ply !== undefined };
    return h(
      'div',
      { class: 'replay' },
      stepper((by) => this.step(by), can, autoplay),
    );
  }
}
