import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';

/** A folder under the user's own data folder, which only they can read. */
export function dataFolder(...names: string[]): string {
  const folder = join(process.env.AGENT_TEAM_DATA_DIR || envPaths('agent-team', { suffix: '' }).data, ...names);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

const lastModelFile = () => join(dataFolder(), 'last-model');

export const lastChosenModel = (): string => readFileSync(lastModelFile(), { encoding: 'utf8', flag: 'a+' });

export const rememberModel = (name: string): void => writeFileSync(lastModelFile(), name);
