import { writeFileSync } from 'node:fs';
import path from 'node:path';
import Mocha from 'mocha';

/** VS Code calls this inside the extension host. Failures reach the launcher through the tally. */
export async function run() {
  const { files, tallyFile } = JSON.parse(process.env.AGENT_TEAM_TEST_PLAN!);
  const mocha = new Mocha({ timeout: 60_000, color: false });
  for (const file of files) mocha.addFile(path.join(__dirname, file.replace(/\.ts$/, '.js')));
  await new Promise<void>((resolve) => {
    const runner = mocha.run((failed) => {
      writeFileSync(tallyFile, JSON.stringify({ passed: runner.stats?.passes ?? 0, failed }));
      resolve();
    });
  });
}
