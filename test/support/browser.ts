import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { MissingPrerequisite } from '../../scripts/lib/conda';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const LOOPBACK_ONLY = ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'];

export function launchBrowser() {
  const onPath = (process.env.PATH ?? '').split(path.delimiter).flatMap((folder) => NAMES.map((name) => path.join(folder, name)));
  const executablePath = [...onPath, chromium.executablePath()].find(existsSync);
  if (!executablePath) {
    throw new MissingPrerequisite(
      'Chromium is not on PATH. Install it with "apt-get install chromium" or "npx playwright-core install chromium".',
    );
  }
  return chromium.launch({ executablePath, args: LOOPBACK_ONLY });
}
