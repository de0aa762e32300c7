import { createInterface } from 'node:readline/promises';
import { endLine, inert, writeLine } from './output';

export const isSomeoneThere = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** The reply in lower case; nothing on Ctrl+C or Ctrl+D. */
export async function prompt(question: string, signal: AbortSignal): Promise<string | undefined> {
  endLine();
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // While it reads a line, the terminal sends Ctrl+C as a key and not as a signal.
  terminal.on('SIGINT', () => process.emit('SIGINT'));
  const closed = new Promise<undefined>((resolve) => terminal.once('close', () => resolve(undefined)));
  const reply = await Promise.race([terminal.question(inert(question), { signal }).catch(() => undefined), closed]);
  terminal.close();
  return reply?.trim().toLowerCase();
}

export async function confirm(question: string, signal: AbortSignal): Promise<boolean> {
  if (isSomeoneThere()) return /^y(es)?$/.test((await prompt(`${question} [y/N] `, signal)) ?? '');
  writeLine(`${question} No, since nobody is at the terminal.`, 'yellow');
  return false;
}
