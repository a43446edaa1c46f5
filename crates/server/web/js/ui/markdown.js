// The little Markdown that the games' rules are written in.

import { h } from '../lib/dom.js';

/** @import { Child } from '../lib/dom.js' */

/** @type {(text: string) => Child} */
const inline = (text) =>
  text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith('`') ? h('code', {}, part.slice(1, -1)) : h('b', {}, part.slice(2, -2));
  });

/** @type {(text: string) => Child} */
function table(text) {
  const [head, , ...rows] = text.split('\n').map((line) => line.split('|').slice(1, -1));
  /** @type {(tag: string, cells: string[]) => Child} */
  const row = (tag, cells) =>
    h(
      'tr',
      {},
      cells.map((cell) => h(tag, {}, inline(cell.trim()))),
    );
  return h(
    'table',
    {},
    row('th', head),
    rows.map((cells) => row('td', cells)),
  );
}

/** @type {(text: string) => Child} */
function block(text) {
  if (!text || text.startsWith('# ')) return null;
  if (text.startsWith('#')) return h('h3', {}, text.replace(/^#+ /, ''));
  if (text.startsWith('|')) return table(text);
  if (!text.startsWith('- ')) return h('p', {}, inline(text));
  return h(
    'ul',
    {},
    text
      .split(/^- /m)
      .slice(1)
      .map((item) => h('li', {}, inline(item))),
  );
}

/** Everything but the title. @type {(text: string, diagram: Child) => Child} */
export const markdown = (text, diagram) =>
  text
    .split(/^```.*\r?\n/m)
    .map((part, index) =>
      index % 2
        ? (diagram ?? h('pre', { tabindex: 0 }, part))
        : part.split(/\n\s*\n/).map((each) => block(each.trim())),
    );
