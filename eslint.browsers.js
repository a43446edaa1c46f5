// Holds the page to the browsers that docs/browser.md names: those with all of Baseline 2023.

import css from '@eslint/css';
import baseline from 'eslint-plugin-baseline-js';
import globals from 'globals';

const available = 2023;

const SCRIPT_EXCEPTIONS = [
  // The page asks for these before it uses them.
  'notifications',
  'push',
  'share',
  // All had it by then, but Chrome named its error wrongly.
  'abortsignal-timeout',
];
/** The page is whole without them, or has their prefixed twins. */
const STYLE_EXCEPTIONS = {
  allowProperties: [
    'accent-color',
    'paint-order',
    'resize',
    'scrollbar-width',
    'text-size-adjust',
    'user-select',
  ],
  allowPropertyValues: { 'font-family': ['ui-monospace'] },
};

export default [
  {
    files: ['crates/*/web/**/*.js'],
    languageOptions: { globals: globals.browser },
    plugins: { baseline },
    rules: {
      'baseline/use-baseline': [
        'error',
        {
          available,
          ignoreFeatures: SCRIPT_EXCEPTIONS,
          includeWebApis: { preset: 'auto' },
          includeJsBuiltins: { preset: 'auto' },
        },
      ],
    },
  },
  {
    files: ['crates/*/web/**/*.css'],
    language: 'css/css',
    plugins: { css },
    rules: { 'css/use-baseline': ['error', { available, ...STYLE_EXCEPTIONS }] },
  },
];
