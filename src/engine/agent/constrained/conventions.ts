import { posix } from 'node:path';
import { isTest } from '../../survey/mentions';
import { extensionOf, withSyntaxTree } from '../../syntax/parser';
import type { Worker } from '../worker';

const SIBLINGS_READ = 3;

/** Lines that tie a file into its project, which a model that sees no other file would have to guess. */
const TIES: [RegExp, (line: string) => string][] = [
  [/^package [\w.]+;?$/m, (line) => `Start it with: ${line}`],
  [/<link\b[^>]*stylesheet[^>]*>/, (line) => `The other pages use ${line}`],
  [/^module\.exports = \{/m, () => 'Export with module.exports = { }, as the other modules do.'],
];

/** How the files beside a new one are tied in, as advice for its writer. */
export async function conventionsFor({ draft }: Worker, path: string): Promise<string> {
  const isSibling = (file: string) =>
    file !== path && posix.dirname(file) === posix.dirname(path) && extensionOf(file) === extensionOf(path) && !isTest(file);
  for (const sibling of (await draft.list()).filter(isSibling).slice(0, SIBLINGS_READ)) {
    const text = await draft.text(sibling).catch(() => '');
    const [advice] = TIES.flatMap(([pattern, advise]) => text.match(pattern)?.slice(0, 1).map(advise) ?? []);
    if (advice) return advice;
  }
  return '';
}

const STANDARD_MODULES = new Set(
  'argparse collections csv functools hashlib heapq itertools json logging math os pathlib random re shutil statistics string subprocess sys time unittest'.split(
    ' ',
  ),
);

/** Adds the imports of Python's standard modules that the model used and forgot. */
export async function withMissingImports(path: string, text: string, original = ''): Promise<string> {
  if (extensionOf(path) !== 'py') return text;
  const found = await withSyntaxTree(path, text, (root) => {
    const names = root.descendantsOfType('identifier').flatMap((node) => (node && STANDARD_MODULES.has(node.text) ? node : []));
    // A name that is only ever part of a dotted one has not been defined.
    const bound = new Set(names.filter(({ parent }) => parent?.type !== 'attribute').map((node) => node.text));
    const used = names.filter((node) => node.parent?.startIndex === node.startIndex).map((node) => node.text);
    const first = root.namedChildren.find(
      (node) => node && !['comment', 'future_import_statement'].includes(node.type) && node.firstNamedChild?.type !== 'string',
    );
    const missing = root.descendantsOfType('wildcard_import').length ? [] : used.filter((name) => !bound.has(name));
    return { missing: [...new Set(missing)].filter((name) => !original.includes(`${name}.`)), at: first?.startIndex ?? 0 };
  });
  if (!found?.missing.length) return text;
  const [above, below] = [text.slice(0, found.at), text.slice(found.at)];
  return above + found.missing.map((name) => `import ${name}\n`).join('') + (/^(import|from) /.test(below) ? '' : '\n\n') + below;
}
