import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { startScriptedOllama } from '../../support/scripted-ollama';

export type Files = Record<string, string | Buffer>;

const cleanUps: (() => unknown)[] = [];

export const afterTest = (cleanUp: () => unknown) => void cleanUps.push(cleanUp);

// Root hooks: once this file is imported, no test can reach the user's own data folder.
beforeEach(() => {
  process.env.AGENT_TEAM_DATA_DIR = tempFolder();
});
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

export function tempFolder(files: Files = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'agent-team-unit-')));
  afterTest(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Every file on disk under `folder`, with its text. */
export function filesIn(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    files.map(({ parentPath, name }) => [relative(folder, join(parentPath, name)), readFileSync(join(parentPath, name), 'utf8')]),
  );
}

export async function scriptedServer(...args: Parameters<typeof startScriptedOllama>) {
  const server = await startScriptedOllama(...args);
  afterTest(server.close);
  return server;
}

export const numberedLines = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join('');

/** For fast-check, so that every run tries the same cases. */
export const seeded = (numRuns: number) => ({ seed: 1, numRuns });
