import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { projectRoot } from '../../scripts/lib/conda';
import { startTestOllama } from '../../scripts/lib/test-ollama';

const SAMPLE = path.join(projectRoot, 'examples/bookshop');

describe('the terminal on the real model', function () {
  this.timeout(900_000);
  let ollama, scratch, workspace;

  before(async () => (ollama = await startTestOllama()));
  after(() => ollama?.stop());
  beforeEach(() => {
    scratch = mkdtempSync(path.join(tmpdir(), 'agent-team-live-'));
    workspace = path.join(scratch, 'bookshop');
    cpSync(SAMPLE, workspace, { recursive: true });
  });
  afterEach(() => rmSync(scratch, { recursive: true }));

  /** Rejects unless the exit status is 0. */
  const run = (goal, ...flags) =>
    promisify(execFile)(
      process.execPath,
      [path.join(projectRoot, 'dist/cli.js'), '--goal', goal, '--workspace', workspace, '--host', ollama.host, '--yes', ...flags],
      { env: { ...process.env, AGENT_TEAM_DATA_DIR: path.join(scratch, 'data') } },
    );
  const read = (file, folder = workspace) => readFileSync(path.join(folder, file), 'utf8');
  const python = (...args) => execFileSync('python3', ['-B', ...args], { cwd: workspace, encoding: 'utf8' }).trim();
  const filesIn = (folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => path.extname(file));
  const changedFiles = () =>
    filesIn(workspace)
      .filter((file) => !filesIn(SAMPLE).includes(file) || read(file) !== read(file, SAMPLE))
      .sort();

  it('creates a file @quick', async () => {
    await run('Create hello.py, which prints Hello, reader');
    assert.deepEqual(changedFiles(), ['hello.py']);
    assert.match(python('hello.py'), /Hello, reader/);
  });

  it('fixes a bug @quick', async () => {
    await run('average_price in shop/prices.py should divide by the number of prices, without the + 1. Fix it.');
    assert.deepEqual(changedFiles(), [path.join('shop', 'prices.py')]);
    assert.equal(python('-c', 'from shop.prices import *; print(average_price([2, 4]), total_price([2, 4]))'), '3.0 6');
  });

  it('answers a question @quick', async () => {
    const { stdout } = await run('Which currency does the shop use?');
    assert.match(stdout, /EUR|euro/i);
    assert.deepEqual(changedFiles(), []);
  });

  it('changes two files', async () => {
    await run('Change the port from 3000 to 8080 in shop/server.py and config.yaml');
    for (const file of ['shop/server.py', 'config.yaml']) assert.equal(read(file), read(file, SAMPLE).replace('3000', '8080'));
  });

  it('runs a team file', async () => {
    await run('Document the settings', '--team', path.join(projectRoot, 'examples/describe-settings.team.json'));
    assert.deepEqual(changedFiles(), ['SETTINGS.md']);
    assert.match(read('SETTINGS.md'), /currency/i);
  });
});
