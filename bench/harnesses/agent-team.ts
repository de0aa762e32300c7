import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { fingerprint } from '../fingerprint';
import { planSchema } from '../judge/plan';
import { parseJson } from '../meter/wire';
import type { Attempt, Harness, Job, PRODUCTS } from './harness';
import { runProgram } from './program';

const teamPlanned = z.object({ type: z.literal('team-planned'), team: planSchema });
const runEnded = z.object({ type: z.literal('run-ended'), answer: z.string().nullish() });

export interface Product extends Harness {
  planOnly(job: Job): Promise<Attempt>;
}

export function agentTeam(name: (typeof PRODUCTS)[number], cli: string): Product {
  if (!existsSync(cli)) throw new Error(`${cli} does not exist. Run \`npm run build\` first.`);
  const mode = name === 'agent-team-native' ? ['--tool-mode', 'native'] : [];
  const start = (job: Job, ...flags: string[]) =>
    runProgram(
      job,
      process.execPath,
      [cli, `--goal=${job.text}`, '--workspace', job.workspace, '--host', job.host, '--model', job.model, ...mode, ...flags],
      { ...process.env, AGENT_TEAM_DATA_DIR: job.scratch },
    );

  return {
    name,
    build: fingerprint(readFileSync(cli, 'utf8')),
    isRival: false,
    async run(job) {
      const { stdout, stderr, exitStatus } = await start(job, '--yes', '--json');
      const events = stdout.trim().split('\n').map(parseJson);
      const last = <T>(schema: z.ZodType<T>) => events.map((event) => schema.safeParse(event).data).findLast(Boolean);
      const log = `${stderr}\nLast event: ${JSON.stringify(events.at(-1))}`;
      return { answer: last(runEnded)?.answer ?? '', exitStatus, plan: last(teamPlanned)?.team, log };
    },
    async planOnly(job) {
      const { stdout, stderr, exitStatus } = await start(job, '--plan-only');
      return { answer: stdout, exitStatus, plan: planSchema.safeParse(parseJson(stdout)).data, log: stderr };
    },
  };
}
