// Pickers for a game's rule options, made from what the catalog says about them.

import { h } from '../lib/dom.js';
import { capitalised } from '../lib/words.js';
import { field, input, problem, select } from './controls.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { OptionSpec, Options } from '../api.js' */

/** An option's value when none is chosen. @type {(spec: OptionSpec) => string} */
export const usualValue = (spec) => String(spec.kind === 'choice' ? spec.choices[0] : spec.default);

/** A refusal, with the fields' labels where the server names the options' keys. @type {(specs: OptionSpec[], reason: string | undefined) => Child} */
export const optionProblem = (specs, reason) =>
  problem(
    reason?.replace(/\w+(?= (?:must|can) )/g, (word) => {
      const spec = specs.find(({ key }) => key === word.toLowerCase());
      return spec ? `“${capitalised(spec.about)}”` : word;
    }),
  );

/** Writes each choice into `options`. @type {(specs: OptionSpec[], options: Options) => Child} */
export function optionFields(specs, options) {
  const fields = specs.map((spec) => {
    const { key, about } = spec;
    const value = String(options[key] ?? usualValue(spec));
    /** @type {(chosen: string) => void} */
    const set = (chosen) => void (options[key] = chosen);
    const control =
      spec.kind === 'choice'
        ? select(
            spec.choices.map((choice) => [choice, capitalised(choice)]),
            value,
            set,
          )
        : input(value, set, {
            type: 'number',
            inputmode: 'numeric',
            min: spec.min,
            max: spec.max,
            required: true,
          });
    return field(capitalised(about), control);
  });
  return h('div', { class: 'fields' }, fields);
}

/** A form that leaves the checking to the server. @type {(submit: () => unknown, ...children: Child[]) => Child} */
export function form(submit, ...children) {
  /** @type {(event: Event) => unknown} */
  const onsubmit = (event) => {
    event.preventDefault();
    return submit();
  };
  return h('form', { class: 'stack', novalidate: true, onsubmit }, children);
}

/** @type {(label: string, busy: boolean) => Child} */
export const submitButton = (label, busy) =>
  h('button', { class: 'primary large', 'aria-busy': busy }, label);
