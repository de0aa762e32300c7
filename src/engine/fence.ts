import { extensionOf } from './syntax/parser';

/** Models know these languages better by name than by extension. */
const LANGUAGE_NAMES: Record<string, string> = {
  py: 'python',
  js: 'javascript',
  ts: 'typescript',
  rs: 'rust',
  rb: 'ruby',
  sh: 'bash',
  md: 'markdown',
  yml: 'yaml',
  txt: 'text',
};

/** A fence that nothing in `text` can close. */
export const fenceFor = (text: string): string =>
  '`'.repeat((text.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));

export const languageOf = (path: string): string => LANGUAGE_NAMES[extensionOf(path)] ?? extensionOf(path);

export const fenced = (path: string, text: string): string =>
  `${fenceFor(text)}${languageOf(path)}\n${text.replace(/\n$/, '')}\n${fenceFor(text)}`;
