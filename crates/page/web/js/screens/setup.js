// A new game: who sits where, and by which rules.

import { listingOf, post } from '../api.js';
import { loadGame } from '../games/load.js';
import { placeOf } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { recall, remember } from '../lib/storage.js';
import { capitalised } from '../lib/words.js';
import { loadPeople } from '../people.js';
import { prefs, setPrefs } from '../prefs.js';
import { navigate } from '../navigation.js';
import { DAY, MINUTE, SECOND, clockTerms } from '../time.js';
import { hasServer } from '../transport.js';
import { button, checkbox, field, iconButton, input, segments, select } from '../ui/controls.js';
import { blurb, cover } from '../ui/covers.js';
import { form, optionFields, optionProblem, submitButton } from '../ui/options.js';
import { changedOptions, guideOffer, guidePlace, ruleSetOf, showRules } from '../ui/rules.js';
import { Task } from '../ui/task.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Listing, Options } from '../api.js' */
/** @import { Created, NewSeat, NewTable, PersonEntry, TimeControl } from '../types.js' */
/** @import { Choices } from '../ui/controls.js' */

/** @typedef {{who: string, name: string}} Chair `who` is `here`, `link`, `invited`, `person:ID` or an opponent's name. */
/** @typedef {{chairs: Chair[], options: Options, takebacks: boolean, hints: boolean, clock: string}} Plan */

/** @type {Record<string, {label: string, seats: string[]}>} */
const COMPANY = {
  computer: { label: 'Computer', seats: ['here', 'easy'] },
  here: { label: 'One screen', seats: ['here', 'here'] },
  online: { label: 'Online', seats: ['here', 'invited'] },
  link: { label: 'By link', seats: ['here', 'link'] },
  watch: { label: 'Watch', seats: ['medium', 'hard'] },
};

/** @type {(minutes: number, seconds: number) => TimeControl} */
const fast = (minutes, seconds) => ({ initial_ms: minutes * MINUTE, increment_ms: seconds * SECOND });

/** @type {(days: number) => TimeControl} */
const slow = (days) => ({ initial_ms: days * DAY, increment_ms: 0, each_turn: true });

/** @type {Record<string, TimeControl>} */
const CLOCKS = {
  '1+2': fast(1, 2),
  '3+2': fast(3, 2),
  '5+5': fast(5, 5),
  '10+10': fast(10, 10),
  '30+30': fast(30, 30),
  '1d': slow(1),
  '3d': slow(3),
  '7d': slow(7),
  '14d': slow(14),
};

const PERSON = 'person:';

/** @type {(chair: Chair) => boolean} */
const isChallenged = ({ who }) => who.startsWith(PERSON);

/** @type {(chairs: Chair[]) => string} */
function companyOf(chairs) {
  const here = chairs.filter(({ who }) => who === 'here').length;
  if (chairs.some((chair) => chair.who === 'invited' || isChallenged(chair))) return 'online';
  if (chairs.some(({ who }) => who === 'link')) return 'link';
  return ['watch', 'computer'][here] ?? 'here';
}

/** Every chair keeps the name that was typed on it, and the player's own comes first. @type {(plan: Plan, company: string) => void} */
function seatCompany(plan, company) {
  const typed = plan.chairs.toSorted((a, b) => Number(b.who === 'here') - Number(a.who === 'here'));
  plan.chairs = COMPANY[company].seats.map((who, index) => ({
    who,
    name: typed[index]?.name || (index ? '' : prefs.name),
  }));
  plan.hints = company !== 'online';
}

/** @type {(plan: Plan) => Chair[]} */
const peopleHere = ({ chairs }) => chairs.filter(({ who }) => who === 'here');

/** @type {(chair: Chair) => NewSeat} */
function seatFor({ who, name }) {
  if (who === 'here' || who === 'link') return { kind: who, name: name.trim() || undefined };
  if (who.startsWith(PERSON)) return { kind: 'challenged', person: who.slice(PERSON.length) };
  return who === 'invited' ? { kind: who } : { kind: 'computer', opponent: who };
}

/** @type {(game: string, plan: Plan) => NewTable} */
function requestFor(game, { chairs, options, takebacks, hints, clock }) {
  const seats = chairs.map(seatFor);
  const terms = companyOf(chairs) === 'link' ? {} : { takebacks, hints, clock: CLOCKS[clock] };
  return { game, options, seats, ...terms, pace_ms: prefs.pace };
}

/** @type {(plan: Plan) => string} */
function startLabel({ chairs }) {
  if (chairs.some(({ who }) => who === 'invited')) return 'Get the link';
  return chairs.some(isChallenged) ? 'Send the challenge' : 'Start the game';
}

/** A friend should know who invites them. @type {(plan: Plan) => void} */
function requireHostsName(plan) {
  const [host] = peopleHere(plan);
  if (!['online', 'link'].includes(companyOf(plan.chairs)) || !host || host.name.trim()) return;
  /** @type {HTMLElement | null} */ (document.querySelector('.chairs input'))?.focus();
  throw new Error('Type your name first, so that your friend knows who invites them.');
}

/** @type {(listing: Listing, plan: Plan, emblem: (seat: number) => Child, people: PersonEntry[]) => Child} */
function chairRows({ opponents, seats, traits }, { chairs }, emblem, people) {
  /** @type {Choices} */
  const sitters = [['here', 'Person here']];
  if (hasServer || !traits.hides_things) sitters.push([hasServer ? 'invited' : 'link', 'Friend by link']);
  for (const { id, name, blocked } of people) if (!blocked) sitters.push([PERSON + id, name]);
  for (const { name } of opponents) sitters.push([name, `Computer: ${name}`]);
  const rows = chairs.map((chair, index) => {
    const seat = `Seat ${index + 1}`;
    const about =
      opponents.find(({ name }) => name === chair.who)?.about ??
      (isChallenged(chair) ? 'they find it on their front page' : 'you get a link and a QR code to share');
    const naming = { 'aria-label': `${seat} name`, placeholder: 'Name', maxlength: 24, autocomplete: 'off' };
    return h(
      'li',
      {},
      emblem(index + 1),
      select(sitters, chair.who, (who) => (chair.who = who), { 'aria-label': seat }),
      chair.who === 'here' || chair.who === 'link'
        ? input(chair.name, (name) => (chair.name = name), naming)
        : h('small', {}, capitalised(about)),
      chairs.length > seats.min &&
        iconButton('close', `Remove seat ${index + 1}`, () => chairs.splice(index, 1)),
    );
  });
  const last = chairs[chairs.length - 1];
  const addSeat = () => chairs.push({ who: isChallenged(last) ? 'invited' : last.who, name: '' });
  return [
    h('ol', { class: 'chairs' }, rows),
    h(
      'div',
      { class: 'row' },
      button('Change who starts', () => chairs.push(...chairs.splice(0, 1)), { icon: 'swap', class: 'bare' }),
      chairs.length < seats.max && button('Add a player', addSeat, { icon: 'plus', class: 'bare' }),
    ),
  ];
}

/** @type {(listing: Listing, plan: Plan) => Child} */
function ruleSets(listing, { options }) {
  const sets = listing.rule_sets;
  const chosen = ruleSetOf(listing, options);
  /** @type {(name: string) => unknown} */
  const choose = (name) =>
    Object.assign(options, Object.fromEntries(sets.find((set) => set.name === name)?.options ?? []));
  return (
    sets.length > 0 &&
    h(
      'div',
      { class: 'rule-sets' },
      segments(
        'Which game?',
        sets.map(({ name }) => [name, name]),
        chosen?.name ?? '',
        choose,
      ),
      h('small', {}, chosen ? `${capitalised(chosen.about)}.` : 'Your own mix of the rule options.'),
    )
  );
}

/** @type {(listing: Listing, plan: Plan, takeback?: string) => Child} */
function tableOptions(listing, plan, takeback = 'takebacks') {
  /** @type {Choices} */
  const clocks = [['', 'None']];
  for (const [clock, control] of Object.entries(CLOCKS)) clocks.push([clock, clockTerms(control)]);
  const terms = [
    field(
      'Clock',
      select(clocks, plan.clock, (clock) => (plan.clock = clock)),
    ),
    h(
      'div',
      { class: 'row' },
      checkbox(`Allow ${takeback}`, plan.takebacks, (allowed) => (plan.takebacks = allowed)),
      checkbox('Allow hints', plan.hints, (allowed) => (plan.hints = allowed)),
    ),
  ];
  const isByLink = companyOf(plan.chairs) === 'link';
  const isChanged = changedOptions(listing, plan.options).length > 0 || plan.clock !== '';
  return h(
    'details',
    {
      created: (/** @type {HTMLDetailsElement} */ details) => (details.open = isChanged),
    },
    h('summary', {}, isByLink ? 'Rule options' : 'Rule options, clock and hints'),
    h('div', { class: 'stack' }, optionFields(listing.options, plan.options), !isByLink && terms),
  );
}

/** The choices of the last game that was begun. @type {(game: string, isInvitation: boolean, against: string | null) => Plan} */
function usualPlan(game, isInvitation, against) {
  /** @type {Plan} */
  const plan = {
    chairs: [],
    options: {},
    takebacks: true,
    hints: true,
    ...recall(`plan.${game}`, {}),
    clock: '',
  };
  // Whoever presses Play means to play, whatever they watched or hosted last time.
  const isOutdated = against || plan.chairs.some(isChallenged) || !peopleHere(plan).length;
  if (isOutdated || isInvitation !== (companyOf(plan.chairs) === 'online')) {
    seatCompany(plan, isInvitation ? 'online' : 'computer');
  }
  if (against) plan.chairs[1].who = PERSON + against;
  if (peopleHere(plan).length === 1) peopleHere(plan)[0].name = prefs.name;
  return plan;
}

/** @type {(visit: import('../navigation.js').Visit) => Promise<import('../navigation.js').Screen>} */
export async function open({ name, query, signal }) {
  const [listing, game, people] = await Promise.all([listingOf(name), loadGame(name), loadPeople()]);
  const starting = new Task();
  const against = people.find(({ id }) => id === query.get('against'))?.id ?? null;
  const isInvitation = hasServer && (query.get('with') === 'online' || Boolean(against));
  const place = `new/${name}${against ? `?against=${against}` : isInvitation ? '?with=online' : ''}`;
  const guide = guidePlace(listing, game, place);
  // What is chosen here waits while the player is at the guided game.
  const plan =
    recall(`unfinished.${place}`, /** @type {Plan | null} */ (null)) ??
    usualPlan(name, isInvitation, against);
  signal.addEventListener('abort', () => remember(`unfinished.${place}`, placeOf() === guide ? plan : null));

  async function start() {
    requireHostsName(plan);
    /** @type {Created} */
    const { id } = await post('tables', requestFor(name, plan));
    remember(`plan.${name}`, plan);
    const [first, ...others] = peopleHere(plan);
    if (first && (!others.length || !prefs.name)) setPrefs({ name: first.name.trim() });
    await navigate(`t/${id}`);
  }

  /** @type {Choices} */
  const companies = Object.entries(COMPANY).map(([key, { label }]) => [key, label]);
  const lacking = hasServer ? ['link'] : ['online', listing.traits.hides_things && 'link'];
  const offered = companies.filter(([key]) => !lacking.includes(key));
  return {
    title: () => `New game of ${listing.title} · Parlour`,
    draw: () =>
      h(
        'div',
        { class: `setup card playing-${name}` },
        cover(name),
        h(
          'div',
          { class: 'heading' },
          h('h1', {}, listing.title),
          button('How to play', () => showRules(listing, game, plan.options, guide), {
            icon: 'book',
            class: 'bare',
          }),
          h('p', {}, blurb(name)),
        ),
        guideOffer(listing, guide),
        form(
          () => starting.run(start),
          ruleSets(listing, plan),
          segments('Who plays?', offered, companyOf(plan.chairs), (company) => seatCompany(plan, company)),
          !hasServer &&
            h(
              'small',
              {},
              companyOf(plan.chairs) === 'link'
                ? 'You send each other a link after each turn. To play live, run '
                : 'To play live with a friend on another device, run ',
              h('code', {}, 'parlour serve --lan'),
              '.',
            ),
          chairRows(listing, plan, game.emblem, people),
          tableOptions(listing, plan, game.takeback),
          optionProblem(listing.options, starting.problem),
          submitButton(startLabel(plan), starting.busy),
        ),
      ),
  };
}
