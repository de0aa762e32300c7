import { z } from 'zod';
import { splitLines } from '../../workspace/text';
import { openPath } from '../paths';
import { defineTool } from '../tool';

/** A comment that stands in for text which the model did not care to copy. */
const PLACEHOLDER =
  /^\s*(?:\/\/|#|\/\*|<!--|--|;|\{\/\*|[[(]|\.\.\.|…).*(?:\b(?:rest|remainder) of\b|\b(?:unchanged|omitted)\b|\b(?:existing|previous|other|remaining) (?:code|content|functions|methods|lines)\b|\b(?:same as|as) before\b)/i;

export const isProse = (path: string): boolean => /\.(md|mdx|markdown|rst)$/i.test(path);

export const writeFile = defineTool({
  name: 'write_file',
  description: 'Create a file, or replace all of its text.',
  args: z.object({ path: z.string(), content: z.string() }),
  access: 'write',
  async run({ path: written, content }, context) {
    const { draft } = context;
    const path = await openPath(written, context);
    const text = isProse(path) ? content : (/^\s*```[\w+#.-]*\r?\n([^]*\n)```\s*$/.exec(content)?.[1] ?? content);
    const old = draft.read(path);
    if (old) refuseLazyRewrite(old.toString(), text);
    draft.write(path, text);
    if (old && draft.read(path)?.equals(old)) throw new Error(`${path} already has exactly this text, so nothing changed.`);
    return `${old ? 'Rewrote' : 'Created'} ${path}.`;
  },
});

function refuseLazyRewrite(before: string, after: string): void {
  const [oldLines, newLines] = [splitLines(before), splitLines(after)];
  if (newLines.length >= oldLines.length) return;
  const placeholder = newLines.find((line) => PLACEHOLDER.test(line.slice(0, 200)) && !before.includes(line.trim()));
  if (placeholder) {
    throw new Error(`Not written: "${placeholder.trim()}" would replace real text. Use edit_file to change a part, or give the whole file.`);
  }
}
