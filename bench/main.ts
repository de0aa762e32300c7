import { parseArgs } from 'node:util';
import { z } from 'zod';
import { prove } from './commands/prove';
import { MAIN_PARTS, PARTS } from './parts';

async function main(): Promise<void> {
  const { values } = parseArgs({
    allowPositionals: true,
    options: { part: { type: 'string' }, only: { type: 'string' }, kind: { type: 'string' }, reveal: { type: 'boolean', default: false } },
  });
  const parts = values.part ? [z.enum(PARTS).parse(values.part)] : MAIN_PARTS;
  if (!(await prove(parts, { only: values.only?.split(','), kind: values.kind }, values.reveal))) process.exitCode = 1;
}

void main();
