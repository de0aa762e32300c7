// Runs the tests of this folder inside an extension host. AGENT_TEAM_EDITOR=desktop or code-server chooses the editor.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { format } from 'node:util';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { MissingPrerequisite, projectRoot } from '../../scripts/lib/conda';
import { launchBrowser } from '../support/browser';
import { startCodeServer } from '../support/code-server';
import { createEditorProfile, type EditorProfile, writeFiles } from '../support/editor-profile';

const RELEASES_URL = 'https://update.code.visualstudio.com/api/releases/stable';
const TIME_LIMIT_MS = 300_000;
const suiteFolder = path.join(projectRoot, '.vscode-test', 'suite');
const extensionTestsPath = path.join(suiteFolder, 'suite.js');

async function chooseEditor() {
  const chosen = process.env.AGENT_TEAM_EDITOR;
  if (chosen === 'desktop') return runOnDesktop;
  if (chosen === 'code-server') return runOnCodeServer;
  if (chosen) throw new Error(`AGENT_TEAM_EDITOR must be desktop or code-server, but is "${chosen}".`);
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return runOnCodeServer;
  const releases = await fetch(RELEASES_URL, { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
  return releases?.ok ? runOnDesktop : runOnCodeServer;
}

async function runOnDesktop(profile: EditorProfile, workspace: string) {
  const launchArgs = [workspace, ...profile.folderFlags];
  await runTests({ extensionDevelopmentPath: projectRoot, extensionTestsPath, extensionTestsEnv: profile.env, launchArgs });
}

async function runOnCodeServer(profile: EditorProfile, workspace: string) {
  const browser = await launchBrowser();
  const server = await startCodeServer(profile);
  try {
    const page = await browser.newPage();
    let finish;
    const exitCode = new Promise((resolve) => (finish = resolve));
    await page.exposeFunction('codeAutomationLog', (_level, args) => console.log(format(...args).trimEnd()));
    await page.exposeFunction('codeAutomationExit', finish);
    const remote = (file: string) => `vscode-remote://${server.address}${file}`;
    const payload = Object.entries({ extensionDevelopmentPath: remote(projectRoot), extensionTestsPath: remote(extensionTestsPath) });
    await page.goto(`http://${server.address}/?${new URLSearchParams({ folder: workspace, payload: JSON.stringify(payload) })}`);
    const code = await Promise.race([exitCode, sleep(TIME_LIMIT_MS, 'a time-out', { ref: false })]);
    if (code !== 0) throw new Error(`The extension host ended with ${code}.`);
  } finally {
    await browser.close();
    await server.stop();
  }
}

async function main() {
  if (!existsSync(path.join(projectRoot, 'dist', 'extension.js')))
    throw new MissingPrerequisite('dist/ is missing. Run "npm run build" first.');
  const entryPoints = readdirSync(__dirname).filter((name) => /^suite\.ts$|\.test\.ts$/.test(name));
  await build({
    entryPoints,
    absWorkingDir: __dirname,
    outdir: suiteFolder,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
  });

  const profile = await createEditorProfile();
  const workspace = path.join(profile.root, 'project');
  const tallyFile = path.join(profile.root, 'tally.json');
  writeFiles(workspace, {});
  Object.assign(profile.env, {
    AGENT_TEAM_TEST_PLAN: JSON.stringify({ files: entryPoints.filter((name) => name !== 'suite.ts'), tallyFile }),
  });
  try {
    const runSuite = await chooseEditor();
    await runSuite(profile, workspace);
  } finally {
    // A suite that never finished counts as a failure.
    const { passed, failed } = existsSync(tallyFile) ? JSON.parse(readFileSync(tallyFile, 'utf8')) : { passed: 0, failed: 1 };
    console.log(`${passed} passed, ${failed} failed`);
    if (failed || !passed) process.exitCode = 1;
    profile.remove();
  }
}

main().catch((error) => {
  console.error(error instanceof MissingPrerequisite ? error.message : error);
  process.exitCode = 1;
});
