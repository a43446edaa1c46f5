// What floats above a table: requests, their answers, news, and the next game that waits.

import { h } from '../lib/dom.js';
import { listed } from '../lib/words.js';
import { rivalsAt, waitingForMe } from '../my-games.js';
import { inFull } from '../time.js';
import { button, iconButton, linkButton } from '../ui/controls.js';
import { notice } from '../ui/layout.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Session, State } from './session.js' */

/** @type {Record<string, string | undefined>} */
const DEPARTURES = { time: 'ran out of time', absence: 'has been away for long' };

/**
 * A request, as the asker and those asked see it.
 * @type {(session: Session, offer: {seat: number, waiting: number[]}, answer: (accept: boolean) => unknown,
 *   words: {asks: string, awaited: string, yes: string, detail?: string | null}) => Child}
 */
function request({ names, state: { you } }, { seat, waiting }, answer, { asks, awaited, yes, detail }) {
  if (!you.seats.length) return null;
  const isAsked = waiting.some((each) => you.seats.includes(each));
  const headline = isAsked
    ? `${names[seat - 1]} ${asks}.`
    : `Waiting for ${listed(waiting.map((each) => names[each - 1]))} to ${awaited}.`;
  const buttons = isAsked
    ? [button('Decline', () => answer(false)), button(yes, () => answer(true), { class: 'primary' })]
    : you.seats.includes(seat) && button('Withdraw', () => answer(false));
  return notice([headline, detail && h('small', {}, ` ${detail}`)], buttons);
}

/** @type {(session: Session) => Child} */
function requests(session) {
  const { offer, offer_words: detail, rematch_offer } = session.state;
  return [
    offer &&
      request(session, offer, (accept) => session.send({ type: 'answer', accept, ply: offer.ply }), {
        asks: 'asks for a takeback',
        awaited: 'allow a takeback',
        yes: 'Allow',
        detail,
      }),
    rematch_offer &&
      request(session, rematch_offer, (accept) => session.send({ type: 'answer_rematch', accept }), {
        asks: 'offers a rematch',
        awaited: 'accept a rematch',
        yes: 'Accept',
      }),
  ];
}

/** Tells what has happened to the seats, the requests and the clocks since `before`. @type {(session: Session, before?: State) => void} */
function tellNews(session, before) {
  const { seats, you, declined, gift } = session.state;
  const { names } = session;
  const index = seats.findIndex(({ kind }, at) => kind === 'computer' && before?.seats[at].kind === 'person');
  const standIn = seats[index];
  if (declined && !before?.declined && you.seats.length && !you.seats.includes(declined.by)) {
    session.setNews(`${names[declined.by - 1]} declined the ${declined.request}.`, () =>
      Boolean(session.state.declined),
    );
  } else if (gift && gift.time_ms !== before?.gift?.time_ms && you.seats.includes(gift.to)) {
    session.setNews(`${names[gift.by - 1]} has given you ${inFull(gift.time_ms)} more.`, () =>
      Boolean(session.state.gift),
    );
  } else if (standIn?.kind === 'computer' && !you.kept.includes(index + 1)) {
    session.setNews(
      `${names[index]} ${DEPARTURES[standIn.left ?? ''] ?? 'has left'}. A computer plays on in that seat.`,
      () => session.state.status === 'playing' && session.state.seats[index].kind === 'computer',
    );
  }
}

/** @type {(session: Session, listings: import('../api.js').Listing[]) => () => Child} */
export function createNotices(session, listings) {
  /** The games that the player has chosen not to go to just now. @type {Set<string>} */
  const putOff = new Set();
  tellNews(session);
  session.listeners.push((before) => tellNews(session, before));

  /** Never beside a fast clock, or in the moment that a computer takes for its move. */
  function nextGame() {
    const { id, status, you, view, settings, offer, rematch_offer } = session.state;
    const isBusy =
      you.alone || you.seats.includes(Number(view.to_move)) || (settings.clock && !settings.clock.each_turn);
    if (!you.seats.length || offer || rematch_offer || (status !== 'over' && isBusy)) return null;
    const others = waitingForMe().filter((table) => table.id !== id && !putOff.has(table.id));
    const [next] = others;
    if (!next) return null;
    const title = listings.find(({ name }) => name === next.game)?.title;
    return notice(
      `${next.your_turn ? 'Your turn' : 'A question for you'} in ${title} with ${listed(rivalsAt(next))}.`,
      [
        linkButton('Next game', `t/${next.id}`, { class: 'button primary' }),
        iconButton('close', 'Stay here', () => others.forEach((table) => putOff.add(table.id))),
      ],
    );
  }

  return () => {
    const [kept] = session.state.you.kept;
    return [
      requests(session),
      kept &&
        notice(
          'A computer has been playing for you while you were away.',
          button('Take my seat back', () => session.send({ type: 'sit', seat: kept }), { class: 'primary' }),
        ),
      session.news &&
        notice(
          session.news.words,
          button('OK', () => (session.news = undefined)),
        ),
      !session.news && session.connection.online && nextGame(),
    ];
  };
}
