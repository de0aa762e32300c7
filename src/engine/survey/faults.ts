import { posix } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { syntaxError } from '../syntax/validity';

const LINK = /\b(?:href|src)=["']([\w.][\w./ -]*\.\w+)["'#?]/g;

export const isPage = (path: string): boolean => /\.html?$/i.test(path);

/** The files that a web page links to by a relative path, each as it is written there. */
export function linksIn(path: string, text: string): { written: string; target: string }[] {
  const links = isPage(path) ? [...text.matchAll(LINK)] : [];
  return links.map(({ 1: written = '' }) => ({ written, target: posix.join(posix.dirname(path), written) }));
}

/** What code can see to be wrong with a file, in a sentence: it does not parse, or it links to a file that is not there. */
export async function visibleFault(path: string, text: string, files: string[]): Promise<string | undefined> {
  const error = await syntaxError(path, text);
  if (error) return `${path} does not parse: ${error}`;
  for (const { written, target } of linksIn(path, text)) {
    const alike = files.filter((file) => posix.extname(file) === posix.extname(target));
    if (alike.length && !alike.includes(target))
      return `${written} does not exist. The nearest name is ${posix.relative(posix.dirname(path), closest(target, alike))}.`;
  }
  return undefined;
}
