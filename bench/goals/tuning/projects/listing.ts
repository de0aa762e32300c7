import type { Files } from '../../types';

/** Reads a template in which each file starts with a line `=== path`. Backslashes are kept as typed. */
export function listing(template: TemplateStringsArray): Files {
  const sections = template.raw.join('').split(/^=== /m).slice(1);
  return Object.fromEntries(
    sections.map((section) => {
      const lineEnd = section.indexOf('\n');
      return [section.slice(0, lineEnd), section.slice(lineEnd + 1)];
    }),
  );
}

export const withCrlf = (text: string): string => text.replaceAll('\n', '\r\n');
