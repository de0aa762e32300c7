import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { defaultSettings, MIN_CONTEXT, type RunSettings } from '../engine/settings';
import { ollamaServer } from '../models/ollama/server';

export const USAGE = `Usage: agent-team --goal TEXT [options]
       agent-team --apply RUN

  --goal TEXT       what the team should do
  --workspace DIR   the folder to work in (default: the current one)
  --host URL        the Ollama server (default: OLLAMA_HOST, else the local one)
  --model NAME      the model (default: the last chosen, else the largest local one that fits)
  --team FILE       run this team instead of designing one
  --plan-only       print the team as JSON and stop
  --yes             apply the edits without asking, if every task is done
  --apply RUN       apply the edits that an earlier run left pending
  --max-iter N      a task's turns in a row without progress (default: ${defaultSettings.maxIter})
  --max-turns N     a task's turns in all (default: ${defaultSettings.maxTurns})
  --context N       the window, in tokens (default: ${defaultSettings.context})
  --think           let workers think as well as the architect
  --tool-mode MODE  auto, native or constrained (default: auto)
  --json            print the run's events as JSON Lines
  --help            print this

Exit status: 0 every task done, 1 failed or incomplete, 2 bad usage or an invalid team, 130 interrupted.
`;

export interface Options {
  goal: string;
  workspace: string;
  teamFile?: string;
  runToApply?: string;
  planOnly: boolean;
  yes: boolean;
  json: boolean;
  help: boolean;
  settings: RunSettings;
}

/** Throws a message that names the flag at fault. */
export function parseOptions(args: string[]): Options {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean', default: false } as const;
  const { values } = parseArgs({
    args,
    options: {
      goal: text,
      workspace: text,
      host: text,
      model: text,
      team: text,
      apply: text,
      'max-iter': text,
      'max-turns': text,
      context: text,
      'tool-mode': text,
      'plan-only': flag,
      yes: flag,
      think: flag,
      json: flag,
      help: { ...flag, short: 'h' },
    },
  });
  const count = (name: 'max-iter' | 'max-turns' | 'context', least: number) => {
    const value = values[name];
    if (value !== undefined && !(/^\d+$/.test(value) && Number(value) >= least))
      throw new Error(`--${name} takes a whole number of ${least} or more.`);
    return value === undefined ? undefined : Number(value);
  };

  const goal = values.goal?.trim() ?? '';
  if (!goal && !values.apply && !values.help) throw new Error('Say what to do with --goal TEXT.');
  if (goal && values.apply) throw new Error('Give --goal or --apply, not both.');
  const workspace = resolve(values.workspace ?? '.');
  if (!statSync(workspace, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`--workspace: ${workspace} is not a folder.`);
  const toolMode = (['auto', 'native', 'constrained'] as const).find((mode) => mode === (values['tool-mode'] ?? defaultSettings.toolMode));
  if (!toolMode) throw new Error('--tool-mode takes auto, native or constrained.');
  // A malformed address is bad usage, not a failed run.
  if (values.host) ollamaServer(values.host);

  return {
    goal,
    workspace,
    teamFile: values.team,
    runToApply: values.apply,
    planOnly: values['plan-only'],
    yes: values.yes,
    json: values.json,
    help: values.help,
    settings: {
      host: values.host ?? defaultSettings.host,
      model: values.model ?? defaultSettings.model,
      context: count('context', MIN_CONTEXT) ?? defaultSettings.context,
      think: values.think,
      toolMode,
      maxIter: count('max-iter', 1) ?? defaultSettings.maxIter,
      maxTurns: count('max-turns', 1) ?? defaultSettings.maxTurns,
    },
  };
}
