import { splitLines } from '../../workspace/text';
import { type Block, outline } from '../syntax/outline';
import { hitsOf, rank } from './ranking';
import type { Query } from './words';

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
    return starts.flatMap((start, at) => byLayout({ start, end: starts[at + 1] ?? whole.end, name: lines[start]?.slice(0, 80).trim(), place }));
  }

  const blocks = await outline(path, text);
  const sections = blocks ? fromBlocks(blocks) : byLayout({ start: 0, end: lines.length });
  const hits = sections.map(({ start, end, name = '', place }) => hitsOf(query, { name, place, text: lines.slice(start, end).join('') }));
  return rank(query, hits).flatMap(({ index, score }) => (sections[index] ? { ...sections[index], score } : []));
}

/** The whole text if it fits, else the parts that match best, each under its line numbers. */
export async function excerpt(path: string, text: string, query: Query, maxCharacters: number): Promise<{ text: string; isWhole: boolean }> {
  if (text.length <= maxCharacters) return { text, isWhole: true };
  const lines = splitLines(text);
  const matches = await matchingSections(path, text, query, maxCharacters);
  const best = matches.filter(({ score }) => score >= (matches[0]?.score ?? 0) / 2);
  let room = maxCharacters;
  const parts: { start: number; text: string }[] = [];
  for (const { start, end } of best.length ? best : [{ start: 0, end: lines.length }]) {
    const body = lines.slice(start, end).join('');
    if (parts.length && body.length > room) break;
    const shown = splitLines(body.slice(0, room));
    parts.push({ start, text: `[lines ${start + 1}-${start + shown.length} of ${lines.length}]\n${shown.join('').replace(/\n?$/, '\n')}` });
    room -= body.length + 30;
  }
  return { text: parts.sort((a, b) => a.start - b.start).map((part) => part.text).join(''), isWhole: false };
}
