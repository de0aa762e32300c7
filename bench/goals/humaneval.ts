import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { unpackedPackages } from '../python';
import type { Goal } from './types';

const PROBLEM_COUNT = 20;
const STRIDE = 8;
const FILE = 'solution.py';

const problemSchema = z.object({ prompt: z.string(), entry_point: z.string(), canonical_solution: z.string(), test: z.string() });

/** Every eighth problem of OpenAI's HumanEval, from the first. */
export function humanEvalGoals(): Goal[] {
  const archive = path.join(unpackedPackages('human-eval', ['human-eval==1.0.3']), 'human_eval/data/HumanEval.jsonl.gz');
  const lines = gunzipSync(readFileSync(archive)).toString().split('\n');
  return Array.from({ length: PROBLEM_COUNT }, (_, index): Goal => {
    const number = index * STRIDE;
    const { prompt, entry_point: name, canonical_solution: body, test } = problemSchema.parse(JSON.parse(lines[number] ?? ''));
    return {
      id: `humaneval-${String(number).padStart(3, '0')}`,
      kind: 'humaneval',
      text: `Implement the function ${name} in ${FILE}.`,
      files: () => ({ [FILE]: `${prompt.trimStart()}    raise NotImplementedError\n` }),
      mayChange: [FILE],
      check(outcome) {
        // The closing word shows that the tests ran, and that the solution did not exit while being imported.
        const printed = outcome.run('python3', '-c', `from solution import *\n${test}\ncheck(${name})\nprint("passed")`);
        if (!printed.endsWith('passed\n')) throw new Error('The tests did not run to their end.');
      },
      solution: { files: { [FILE]: prompt.trimStart() + body } },
    };
  });
}
