import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cacheFolder } from '../scripts/lib/conda';

export const benchCache = path.join(cacheFolder, 'bench');

function python(executable: string, ...args: string[]): void {
  execFileSync(executable, args, { stdio: ['ignore', process.stderr, process.stderr] });
}

/** The stamp is written last, so that a broken-off install or a changed pin is installed afresh. */
function installOnce(name: string, pins: string[], install: (folder: string) => void): string {
  const folder = path.join(cacheFolder, 'python', name);
  const stamp = `${folder}.installed`;
  const wanted = pins.join(' ');
  if (existsSync(stamp) && existsSync(folder) && readFileSync(stamp, 'utf8') === wanted) return folder;
  console.error(`Installing ${wanted} from PyPI into ${folder}`);
  rmSync(stamp, { force: true });
  rmSync(folder, { recursive: true, force: true });
  install(folder);
  writeFileSync(stamp, wanted);
  return folder;
}

/** Returns a folder that holds the packages' own files, without their dependencies. */
export function unpackedPackages(name: string, pins: string[]): string {
  return installOnce(name, pins, (folder) => {
    python('python3', '-m', 'pip', 'install', '--quiet', '--no-deps', '--no-compile', '--target', folder, ...pins);
  });
}

/** Returns the interpreter of a virtual environment that holds the packages. */
export function virtualEnvironment(name: string, pins: string[]): string {
  const interpreter = (folder: string) => path.join(folder, 'bin', 'python');
  return interpreter(
    installOnce(name, pins, (folder) => {
      python('python3', '-m', 'venv', folder);
      python(interpreter(folder), '-m', 'pip', 'install', '--quiet', '--no-compile', ...pins);
    }),
  );
}
