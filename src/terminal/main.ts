import { basename } from 'node:path';
import type { RunEvent } from '../engine/events';
import type { Host } from '../engine/host';
import { reopenRun, type Run, startRun } from '../engine/run';
import { awaitsReview } from '../engine/state';
import { readTeamFile } from '../engine/team/team-file';
import { reviewChanges } from './approval';
import { type Options, parseOptions, USAGE } from './options';
import { inert, writeLine } from './output';
import { logReport, progressLogger } from './progress';
import { confirm, isSomeoneThere } from './prompt';

const EXIT = { done: 0, failed: 1, badUsage: 2, interrupted: 130 };

const host: Host = { ask: (question, signal) => confirm(question.text, signal) };

const printJson = (event: RunEvent) => process.stdout.write(`${JSON.stringify(event)}\n`);

/** Resolves to the exit status. */
export async function main(args: string[]): Promise<number> {
  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interruption.abort());
  // Whoever read our output, such as `head`, has gone.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => interruption.abort());

  try {
    const options = parseOptions(args);
    if (options.help) {
      process.stdout.write(USAGE);
      return EXIT.done;
    }
    const { runToApply } = options;
    const status = await (runToApply ? applyPending(runToApply, options, interruption.signal) : runGoal(options, interruption.signal));
    return interruption.signal.aborted ? EXIT.interrupted : status;
  } catch (error) {
    writeLine(`${(error as Error).message}\nRun agent-team --help for the usage.`, 'red');
    return EXIT.badUsage;
  }
}

async function runGoal(options: Options, signal: AbortSignal): Promise<number> {
  const { goal, workspace, settings, planOnly, json, teamFile } = options;
  const team = teamFile === undefined ? undefined : await readTeamFile(teamFile);
  const log = progressLogger();
  const onEvent = (event: RunEvent) => (json ? printJson(event) : log(event, run.state));
  const run: Run = startRun({ goal, roots: [{ name: basename(workspace), folder: workspace }], settings, host, team, planOnly, onEvent });
  signal.addEventListener('abort', () => run.stop());
  if (signal.aborted) run.stop();
  await run.finished;

  const { status, error, answer, agents, tasks } = run.state;
  const isDone = status === 'done';
  if (!planOnly || !isDone) logReport(run.state);
  const result = planOnly && isDone ? JSON.stringify({ agents, tasks: tasks.map(({ task }) => task) }, null, 2) : answer;
  if (result && !json) process.stdout.write(`${inert(result)}\n`);
  if (error?.kind === 'team') return EXIT.badUsage;

  const mayAsk = isSomeoneThere() && !options.yes;
  const allApplied = await reviewChanges(run, options.yes && isDone ? 'accept-all' : mayAsk ? 'ask' : 'leave-pending', signal);
  return isDone && allApplied ? EXIT.done : EXIT.failed;
}

async function applyPending(runId: string, { json }: Options, signal: AbortSignal): Promise<number> {
  const run = await reopenRun({ runId, host, onEvent: (event) => json && printJson(event) });
  if (!run.state.changes.some(awaitsReview)) writeLine(`Run ${runId} has no pending edits.`);
  return (await reviewChanges(run, 'accept-all', signal)) ? EXIT.done : EXIT.failed;
}
