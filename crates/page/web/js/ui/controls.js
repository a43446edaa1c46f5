// Buttons and form fields.

import { hrefOf } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { icon } from './art.js';

/** @import { Child, Props, Tree } from '../lib/dom.js' */

/** @typedef {Props & {icon?: string}} ButtonProps `icon` names a picture for it. */

/** A button that changes its label is another button, unless it has a `key`. @type {(label: Child, onclick: () => unknown, props?: ButtonProps) => Tree} */
export function button(label, onclick, { icon: name, ...props } = {}) {
  const key = typeof label === 'string' ? label : name;
  return h('button', { type: 'button', key, onclick, ...props }, name && icon(name), label);
}

/** @type {(name: string, label: string, onclick: () => unknown, props?: Props) => Tree} */
export const iconButton = (name, label, onclick, props) =>
  button(null, onclick, { icon: name, class: 'bare', 'aria-label': label, title: label, ...props });

/** @type {(label: Child, place: string, props?: ButtonProps) => Tree} */
export const linkButton = (label, place, { icon: name, ...props } = {}) =>
  h('a', { class: 'button', href: hrefOf(place), ...props }, name && icon(name), label);

/** @type {(label: Child, control: Child) => Tree} */
export const field = (label, control) => h('label', { class: 'field' }, h('span', {}, label), control);

/** @type {(set: (value: string) => unknown) => (event: Event) => unknown} */
const withValue = (set) => (event) => set(/** @type {HTMLInputElement} */ (event.target).value);

/** @type {(value: string, set: (value: string) => unknown, props?: Props) => Tree} */
export const input = (value, set, props) => h('input', { value, oninput: withValue(set), ...props });

/** @typedef {[value: string, label: string][]} Choices */

/** @type {(choices: Choices, value: string, set: (value: string) => unknown, props?: Props) => Tree} */
export const select = (choices, value, set, props) =>
  h(
    'select',
    { value, onchange: withValue(set), ...props },
    choices.map(([choice, label]) => h('option', { value: choice }, label)),
  );

/** A few choices side by side. @type {(legend: string, choices: Choices, value: string, set: (value: string) => unknown) => Tree} */
export function segments(legend, choices, value, set) {
  const options = choices.map(([choice, label]) => {
    const radio = { type: 'radio', name: legend, checked: choice === value, onchange: () => set(choice) };
    return h('label', {}, h('input', radio), h('span', {}, label));
  });
  return h('fieldset', { class: 'segments', key: legend }, h('legend', {}, legend), h('div', {}, options));
}

/** @type {(label: string, checked: boolean, set: (checked: boolean) => unknown) => Tree} */
export const checkbox = (label, checked, set) =>
  h(
    'label',
    { class: 'check' },
    h('input', { type: 'checkbox', checked, onchange: () => set(!checked) }),
    label,
  );

/** Why something was refused. @type {(text: string | undefined) => Child} */
export const problem = (text) => text && h('p', { class: 'problem', role: 'alert', key: text }, text);

/** News that is about no one screen. @type {(words: Child, buttons: Child) => Tree} */
export const banner = (words, buttons) =>
  h('div', { class: 'banner', role: 'status' }, h('p', {}, words), h('div', {}, buttons));
