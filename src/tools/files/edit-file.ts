import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { escapeRegExp } from '../../workspace/search';
import { withUnixLineEnds } from '../../workspace/text';
import { openPath } from '../paths';
import { defineTool } from '../tool';

interface Place {
  start: number;
  end: number;
  replacement: string;
}

export const editFile = defineTool({
  name: 'edit_file',
  description: 'Replace old_text, which must occur once in the file, with new_text.',
  args: z.object({ path: z.string(), old_text: z.string(), new_text: z.string() }),
  access: 'write',
  async run({ path: written, old_text, new_text }, context) {
    const path = await openPath(written, context);
    const text = await context.draft.text(path);
    const [oldText, newText] = [withUnixLineEnds(old_text), withUnixLineEnds(new_text)];
    if (!oldText && text) throw new Error('old_text is empty. To add text, give a line next to the place as old_text, and repeat it in new_text.');

    const exact = exactPlaces(text, oldText, newText);
    const places = exact.length ? exact : reindentedPlaces(text, oldText, newText);
    const lineOf = ({ start }: Place) => text.slice(0, start).split('\n').length;
    const [place, another] = places;
    if (!place) throw new Error(`old_text is not in ${path}. ${nearestLines(text, oldText)}`);
    if (another) {
      const lines = places.slice(0, 5).map(lineOf).join(', ');
      throw new Error(`old_text occurs ${places.length} times in ${path}, at lines ${lines}. Include more of the lines around the one you mean.`);
    }
    const edited = text.slice(0, place.start) + place.replacement + text.slice(place.end);
    if (edited === text) throw new Error('new_text is the same as old_text, so nothing changed.');
    context.draft.write(path, edited);
    return `Edited ${path} at line ${lineOf(place)}.`;
  },
});

function exactPlaces(text: string, oldText: string, replacement: string): Place[] {
  const places: Place[] = [];
  for (let start = text.indexOf(oldText); start >= 0; start = oldText ? text.indexOf(oldText, start + 1) : -1) {
    places.push({ start, end: start + oldText.length, replacement });
  }
  return places;
}

const indentOf = (line: string) => /^[ \t]*/.exec(line)?.[0] ?? '';

/** Whole lines that match but for the space around them. The replacement takes the file's indentation. */
function reindentedPlaces(text: string, oldText: string, newText: string): Place[] {
  const withoutOuterBlanks = (block: string) => block.replace(/^\s*\n|\n\s*$/g, '');
  const oldLines = withoutOuterBlanks(oldText).split('\n');
  if (!oldText.trim()) return [];
  const pattern = new RegExp(`^${oldLines.map((line) => `[ \\t]*${line.trim() && `${escapeRegExp(line.trim())}[ \\t]*`}`).join('\\n')}$`, 'gm');
  return [...text.matchAll(pattern)].map(({ 0: found, index: start }) => {
    const realLines = found.split('\n');
    const indents = oldLines.flatMap((line, index) => (line.trim() ? [{ written: indentOf(line), real: indentOf(realLines[index] ?? '') }] : []));
    indents.sort((a, b) => b.written.length - a.written.length);
    const reindent = (line: string) => {
      const known = line.trim() ? indents.find(({ written }) => line.startsWith(written)) : undefined;
      return known ? known.real + line.slice(known.written.length) : line;
    };
    return { start, end: start + found.length, replacement: withoutOuterBlanks(newText).split('\n').map(reindent).join('\n') };
  });
}

function nearestLines(text: string, oldText: string): string {
  const lines = text.split('\n').map((line) => line.slice(0, 200));
  const wanted = oldText.trim().split('\n');
  const trimmed = lines.map((line) => line.trim());
  const start = trimmed.indexOf(closest(wanted[0]?.slice(0, 200) ?? '', trimmed));
  return `Copy it exactly. The nearest text, at line ${start + 1}, is:\n${lines.slice(start, start + Math.min(wanted.length + 1, 12)).join('\n')}`;
}
