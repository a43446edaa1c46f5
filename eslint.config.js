import js from '@eslint/js';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  { ignores: ['target/', 'dist/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-shadow': 'error',
      'max-lines': ['error', 300],
      'no-restricted-properties': [
        'error',
        ...MARKUP_SINKS.map((property) => ({ property, message: "Users' text must stay text: use h()." })),
      ],
    },
  },
  { files: ['crates/server/web/**'], languageOptions: { globals: globals.browser } },
  { ignores: ['crates/server/web/**'], languageOptions: { globals: globals.node } },
  { files: ['browser-tests/**'], languageOptions: { globals: globals.browser } },
];
