import { posix } from 'node:path';
import type { Draft } from '../../workspace/draft';
import { textFiles, wholeWords } from '../../workspace/search';
import { decode, isBinary } from '../../workspace/text';
import { outline } from '../syntax/outline';
import { grammarOf } from '../syntax/parser';

const RELATIVE_IMPORT = /(?:\bfrom|\bimport|\brequire)\s*\(?\s*["'](\.\.?\/[^"'\n]*)["']/g;
const MAX_REPORTED = 10;

export interface BrokenReference {
  path: string;
  text: string;
}

const asModule = (path: string) => path.replace(/(\/index)?\.\w+$/, '');

const family = (path: string) => grammarOf(path)?.replace(/typescript|tsx/, 'javascript');

/** Places that still lean on a file or a top-level name which this draft has taken away. */
export async function brokenReferences(draft: Draft, signal: AbortSignal): Promise<BrokenReference[]> {
  const changes = draft.changes();
  const gone = changes.flatMap(({ path, movedFrom, after }) => movedFrom ?? (after ? [] : path)).filter(grammarOf);
  const moved = changes.filter(({ movedFrom }) => movedFrom).map(({ path }) => path);
  const removedNames: { name: string; from: string }[] = [];
  const newNames = new Set<string>();
  for (const { path, before, after } of changes) {
    for (const name of await topLevelNames(path, after)) newNames.add(name);
    removedNames.push(...(await topLevelNames(path, before)).map((name) => ({ name, from: path })));
  }
  const lost = removedNames.filter(({ name }) => !newNames.has(name));
  if (!gone.length && !lost.length) return [];

  const files = await draft.list();
  const modules = new Set(files.flatMap((file) => [file, asModule(file), file.replace(/\.\w+$/, '')]));
  const broken: BrokenReference[] = [];
  for await (const batch of textFiles(draft, files.filter(grammarOf), signal)) {
    for (const { path, text } of batch) {
      for (const [, written = ''] of text.matchAll(RELATIVE_IMPORT)) {
        const target = posix.join(posix.dirname(path), written);
        const isOurDoing = moved.includes(path) || gone.some((file) => asModule(file) === asModule(target) || asModule(file) === target);
        if (isOurDoing && !modules.has(target) && !modules.has(asModule(target)))
          broken.push({ path, text: `${path} imports ${written}, which is not there.` });
      }
      for (const module of gone.filter((file) => file.endsWith('.py')).map((file) => asModule(file).replaceAll('/', '.'))) {
        if (text.includes(`from ${module} import`) || text.includes(`import ${module}\n`))
          broken.push({ path, text: `${path} imports ${module}, which is not there.` });
      }
      for (const { name, from } of lost) {
        const mayMeanIt = family(path) === family(from) && (path === from || text.includes(posix.parse(from).name));
        if (!mayMeanIt || !text.includes(name) || !wholeWords(name).test(text)) continue;
        if (!(await topLevelNames(path, Buffer.from(text))).includes(name))
          broken.push({ path, text: `${path} still uses ${name}, which ${from} no longer defines.` });
      }
    }
  }
  return broken.slice(0, MAX_REPORTED);
}

async function topLevelNames(path: string, bytes?: Buffer): Promise<string[]> {
  const blocks = bytes && !isBinary(bytes) ? await outline(path, decode(bytes)) : undefined;
  return blocks?.flatMap(({ name }) => (name && /^\w{3,}$/.test(name) ? name : [])) ?? [];
}
