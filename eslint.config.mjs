import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Imports point one way: each layer may not import the ones listed. */
const FORBIDDEN_LAYERS = {
  'src/workspace/**': ['models', 'tools', 'engine', 'terminal', 'views'],
  'src/models/**': ['tools', 'engine', 'terminal', 'views'],
  'src/tools/**': ['models', 'engine', 'terminal', 'views'],
  'src/engine/**': ['terminal', 'views'],
  'src/{terminal/**,cli.ts}': ['views'],
  'src/{views/**,extension.ts}': ['terminal'],
};

const layerRules = Object.entries(FORBIDDEN_LAYERS).map(([files, layers]) => ({
  files: [files],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths: files.includes('views') ? [] : [{ name: 'vscode', message: 'Only extension.ts and views/ import vscode.' }],
        patterns: [{ regex: `^(\\.\\.?/)+(${layers.join('|')})/`, message: 'Imports point one way; see docs/architecture.md.' }],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test', 'examples'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  layerRules,
);
