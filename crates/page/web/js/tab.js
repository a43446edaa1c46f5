// The tab's title and icon, which count the games in which somebody waits for the player.

import { asset } from './lib/address.js';
import { myGames, waitingForMe } from './my-games.js';

const link = /** @type {HTMLLinkElement} */ (document.querySelector('link[rel=icon]'));
let title = 'Parlour';

/** Parlour's hexagon, with a number in it. @type {(count: number) => string} */
function iconFor(count) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">
    <path d="M32 4l24 14v28L32 60 8 46V18z" fill="#ffd23f" stroke="#b4472a" stroke-width="7" stroke-linejoin="round"/>
    <text x="32" y="46" text-anchor="middle" font-family="sans-serif" font-weight="bold" font-size="40"
      fill="#2f231b">${count > 9 ? '9+' : count}</text></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** A tab in the background is not redrawn, so whatever changes the title calls this itself. */
export function showInTab(next = title) {
  title = next;
  const count = waitingForMe().length;
  document.title = count ? `(${count}) ${title}` : title;
  const href = count ? iconFor(count) : asset('icon.svg');
  if (link.getAttribute('href') !== href) link.href = href;
}

myGames.listeners.push(() => showInTab());
