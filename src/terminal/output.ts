import { styleText } from 'node:util';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Text from a model or a file must not move the cursor, retitle the window or reorder a line. */
export const inert = (text: string): string =>
  text
    .replace(/\r\n/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);

const hasColour = process.stderr.isTTY ? process.stderr.hasColors() : Boolean(Number(process.env.FORCE_COLOR));
let isAtLineStart = true;

/** Progress goes to stderr, which leaves stdout for the result. */
export function write(text: string, style?: Style): void {
  if (!text) return;
  process.stderr.write(style && hasColour ? styleText(style, inert(text), { validateStream: false }) : inert(text));
  isAtLineStart = text.endsWith('\n');
}

export function endLine(): void {
  if (!isAtLineStart) write('\n');
}

export function writeLine(text = '', style?: Style): void {
  endLine();
  write(text, style);
  write('\n');
}
