import js from '@eslint/js';
import imports from 'eslint-plugin-import-x';

export default [
  js.configs.recommended,
  {
    plugins: { imports },
    rules: {
      'imports/no-cycle': 'error',
      'no-restricted-syntax': ['error', { selector: 'ImportExpression', message: 'Import at the top of the file.' }],
      'no-undef': 'off', // TypeScript knows the globals of each kind of script
      'max-len': ['error', { code: 120 }],
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-sequences': ['error', { allowInParentheses: false }],
      'no-return-assign': ['error', 'always'],
    },
  },
  { files: ['docs/editors/vscode/*.js'], languageOptions: { sourceType: 'commonjs' } },
];
