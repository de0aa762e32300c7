import { splitLines } from '../../workspace/text';
import { type Block, outline } from '../syntax/outline';
import { closeToBest, hitsOf, rank } from './ranking';
import type { Query } from './words';

const CHARACTERS_PER_HEADING = 40;

/** Lines of a file, counted from 0; `end` is the first line after them. */
export interface Section {
  start: number;
  end: number;
  name?: string;
  /** The class or key that it lies in. */
  place?: string;
}

export interface RankedSection extends Section {
  score: number;
}

/** The parts of a file that match the query, best first: functions where we can parse it, else paragraphs or entries. */
export async function matchingSections(path: string, text: string, query: Query, maxCharacters: number): Promise<RankedSection[]> {
  const lines = splitLines(text);
  const size = ({ start, end }: Section) => lines.slice(start, end).reduce((sum, line) => sum + line.length, 0);
  const fromBlocks = (blocks: Block[], place?: string): Section[] =>
    blocks.flatMap((block) => {
      const section = { start: block.leadIn, end: block.end, name: block.name, place };
      if (size(section) <= maxCharacters) return [section];
      return block.members.length ? fromBlocks(block.members, block.name) : byLayout(section);
    });

  /** Splits at the least indented lines, or at blank lines and headings where all are flush. */
  function byLayout(whole: Section): Section[] {
    if (size(whole) <= maxCharacters || whole.end - whole.start < 2) return [whole];
    const depth = (index: number) => (/^\s*[}\])]*[,;]?\s*$/.test(lines[index] ?? '') ? Infinity : (lines[index] ?? '').search(/\S/));
    const inner = Array.from({ length: whole.end - whole.start - 1 }, (_, offset) => whole.start + offset + 1);
    const least = inner.reduce((smallest, index) => Math.min(smallest, depth(index)), Infinity);
    const flush = inner.filter((index) => depth(index) === least);
    const headings = flush.filter((index) => /^(#+ |\[.*\]\s*$)/.test(lines[index] ?? ''));
    const afterBlank = flush.filter((index) => !lines[index - 1]?.trim());
    const starts = [whole.start, ...([headings, afterBlank].find((found) => found.length) ?? flush)];
    const place = [whole.place, whole.name].join(' ');
    return starts.flatMap((start, at) =>
      byLayout({ start, end: starts[at + 1] ?? whole.end, name: lines[start]?.slice(0, 80).trim(), place }),
    );
  }

  const blocks = await outline(path, text);
  const sections = blocks ? fromBlocks(blocks) : byLayout({ start: 0, end: lines.length });
  const hits = sections.map(({ start, end, name = '', place }) => hitsOf(query, { name, place, text: lines.slice(start, end).join('') }));
  return rank(query, hits).flatMap(({ index, score }) => (sections[index] ? { ...sections[index], score } : []));
}

/**
 * The whole text if it fits, else the parts that match best, each under its line numbers.
 * `closeness` is the share of the best part's score that another must reach.
 */
export async function excerpt(path: string, text: string, query: Query, maxCharacters: number, closeness: number) {
  if (text.length <= maxCharacters) return { text, isWhole: true };
  const lines = splitLines(text);
  const textOf = ({ start, end }: Section) => lines.slice(start, end).join('');
  const matches = closeToBest(await matchingSections(path, text, query, maxCharacters), closeness);
  let room = maxCharacters;
  const chosen: Section[] = [];
  for (const section of matches) {
    const size = textOf(section).length + CHARACTERS_PER_HEADING;
    if (chosen.length && size > room) continue;
    chosen.push(section);
    room -= size;
  }

  const runs: Section[] = [];
  for (const section of chosen.sort((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && textOf({ start: last.end, end: section.start }).length < CHARACTERS_PER_HEADING) last.end = section.end;
    else runs.push({ ...section });
  }
  const show = (run: Section) => {
    const fitting = splitLines(textOf(run).slice(0, maxCharacters));
    const shown = fitting.length > 1 && textOf(run).length > maxCharacters ? fitting.slice(0, -1) : fitting;
    return `[lines ${run.start + 1}-${run.start + shown.length} of ${lines.length}]\n${shown.join('').replace(/\n?$/, '\n')}`;
  };
  return { text: (runs.length ? runs : [{ start: 0, end: lines.length }]).map(show).join(''), isWhole: false };
}
