import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type Loader, transformSync } from 'esbuild';
import { parse as parseToml } from 'smol-toml';
import { parseAllDocuments } from 'yaml';
import type { Plan } from './plan';

const script = (loader: Loader) => (text: string) => transformSync(text, { loader, logLevel: 'silent' });
const program = (name: string, ...args: string[]) => (text: string) => execFileSync(name, args, { input: text, stdio: 'pipe' });

function parseYaml(text: string): void {
  const [error] = parseAllDocuments(text).flatMap((document) => document.errors);
  if (error) throw error;
}

/** Each throws on bad syntax. They are the benchmark's own, so that the product does not mark its own work. */
const PARSERS: Record<string, (text: string) => unknown> = {
  '.cjs': script('js'),
  '.js': script('jsx'),
  '.json': (text) => JSON.parse(text) as unknown,
  '.jsx': script('jsx'),
  '.mjs': script('js'),
  '.py': program('python3', '-c', 'import ast, sys; ast.parse(sys.stdin.buffer.read())'),
  '.sh': program('bash', '-n'),
  '.toml': (text) => parseToml(text),
  '.ts': script('ts'),
  '.tsx': script('tsx'),
  '.yaml': parseYaml,
  '.yml': parseYaml,
};

/** The plan's `output_files` that are missing, unchanged or unparsable, each with its fault. */
export function brokenPromises(plan: Plan, workspace: string, changed: string[]): string[] {
  return [...new Set(plan.tasks.flatMap((task) => task.output_files))].flatMap((file) => {
    const target = path.join(workspace, file);
    if (!existsSync(target)) return [`${file} is missing`];
    if (!changed.includes(file)) return [`${file} is unchanged`];
    try {
      PARSERS[path.extname(file)]?.(readFileSync(target, 'utf8'));
      return [];
    } catch {
      return [`${file} does not parse`];
    }
  });
}
