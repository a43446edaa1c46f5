// A guided first game. Its moves are written beforehand, and the referee shows what each one does.

import { announce } from '../announce.js';
import { listingOf } from '../api.js';
import { inPlayersWords, loadGame } from '../games/load.js';
import { viewAfter } from '../games/position.js';
import { h, redraw } from '../lib/dom.js';
import { loadStyles } from '../lib/styles.js';
import { reducedMotion } from '../prefs.js';
import { playSound } from '../sound.js';
import { linkButton } from '../ui/controls.js';
import { layout, notice, statusLine } from '../ui/layout.js';
import { stopOfferingGuide } from '../ui/rules.js';
import { Task } from '../ui/task.js';
import { players } from '../table/players.js';

/** @import { Frame } from '../games/game.js' */
/** @import { CommonView as View } from '../types.js' */

const NAMES = ['You', 'Coach'];
const PAUSE_MS = 900;

const pause = () => new Promise((resume) => setTimeout(resume, reducedMotion() ? PAUSE_MS / 3 : PAUSE_MS));

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name, query, signal }) {
  const [listing, game] = await Promise.all([listingOf(name), loadGame(name), loadStyles('coach')]);
  if (!game.loadGuide) throw new Error(`${listing.title} has no guided game.`);
  const { aim, options = {}, from = '', steps, ending } = (await game.loadGuide()).guide;
  /** @type {(moves: string) => Promise<View>} */
  const positionAfter = (moves) => viewAfter(name, options, moves, signal);

  const board = game.createBoard();
  const moving = new Task();
  const wanted = steps.flatMap((step) => step.line.map((action) => ({ action, step })));
  const back = /^(t|puzzle|new)\/[\w-]+(\?with=online)?$/.exec(query.get('back') ?? '')?.[0];
  let [moves, view] = [from, await positionAfter(from)];
  /** How many of the wanted actions are played. */
  let played = 0;
  let hasStrayed = false;
  let isReplying = false;
  stopOfferingGuide(listing);

  /** @type {(action: string) => Promise<void>} */
  async function advance(action) {
    const { action: right, step } = wanted[played];
    // The referee speaks first, so that an illegal move gets its true reason.
    const next = await positionAfter(`${moves} ${action}`);
    hasStrayed = action !== right;
    if (hasStrayed) throw new Error('That is allowed, but try the move that is marked.');
    const replies = wanted[played + 1]?.step === step ? [] : (step.replies ?? []);
    const lines = replies.map((_, index) => [moves, action, ...replies.slice(0, index + 1)].join(' '));
    const later = await Promise.all(lines.map(positionAfter));
    [moves, view] = [lines.at(-1) ?? `${moves} ${action}`, next];
    playSound(game.cue(action, view)?.sound ?? 'move');
    isReplying = true;
    for (const each of later) {
      redraw();
      await pause();
      view = each;
    }
    isReplying = false;
    played += 1;
    if (wanted[played]?.step !== step) announce(wanted[played]?.step.words ?? ending);
  }

  /** @returns {Frame} */
  function frame() {
    const now = isReplying ? undefined : wanted[played];
    return {
      view,
      legal: now ? view.legal : [],
      names: NAMES,
      play: (action) => moving.run(() => advance(action)),
      marks: now && (hasStrayed || !now.step.isQuestion) ? [now.action] : [],
      side: 1,
      readOnly: played === wanted.length,
    };
  }

  function status() {
    const step = wanted[played]?.step;
    if (!step) return statusLine('solved', view.winners ? 'You win!' : 'Well played!', ending);
    return statusLine('yours guiding', step.title, isReplying ? 'Good. Now watch the coach.' : step.words);
  }

  /** @type {(label: string, look: string) => import('../lib/dom.js').Child} */
  const leave = (label, look) => linkButton(label, back ?? `new/${name}`, { class: `button ${look}` });

  return {
    title: () => `Learn ${listing.title} · Parlour`,
    draw: () =>
      layout({
        name,
        title: `A guided game of ${listing.title}`,
        lead: [h('p', { class: 'aim' }, h('b', {}, 'The aim: '), aim), status()],
        notices:
          played === wanted.length &&
          notice(
            'You are ready.',
            leave(back?.startsWith('new/') === false ? 'Back to your game' : 'Play a real game', 'primary'),
          ),
        board: board.draw(frame()),
        move: moving,
        reword: (reason) => inPlayersWords(reason, game, frame()),
        panel: [
          players(game, view, NAMES),
          h(
            'div',
            { class: 'guide-progress' },
            h('progress', { max: wanted.length, value: played, 'aria-label': 'Progress of the guided game' }),
            leave('Leave the guide', 'bare'),
          ),
        ],
      }),
    press: board.press,
  };
}
