import js from '@eslint/js';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

/** The types are in comments, which ESLint's own rules and the compiler's `strict` both let say `any`. */
const noAny = {
  create: (context) => ({
    Program() {
      for (const { value, loc } of context.sourceCode.getAllComments()) {
        if (/@\w+ +\{(.*[^\w\s.] *)?\bany\b *[^\w\s]|\{[*?]\}/s.test(value)) {
          context.report({ loc, message: 'Name the type, or use `unknown`, in place of `any`.' });
        }
      }
    },
  }),
};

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
  {
    files: ['crates/*/web/**/*.js'],
    languageOptions: { globals: globals.browser },
    plugins: { parlour: { rules: { 'no-any': noAny } } },
    rules: { 'parlour/no-any': 'error' },
  },
  { ignores: ['crates/*/web/**'], languageOptions: { globals: globals.node } },
  { files: ['browser-tests/**'], languageOptions: { globals: globals.browser } },
];
