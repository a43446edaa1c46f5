// HTML from the server, such as a game's rules, as a description for `dom.js`. Attributes are left behind.

/** @import { Child } from './dom.js' */

/** @type {(html: string, element: (tag: string, children: Child) => Child) => Child} */
export function fromHtml(html, element) {
  /** @type {(node: Node) => Child} */
  const convert = (node) =>
    node instanceof Element ? element(node.localName, [...node.childNodes].map(convert)) : node.textContent;
  return [...new DOMParser().parseFromString(html, 'text/html').body.childNodes].map(convert);
}
