import { isUtf8 } from 'node:buffer';
import { diffArrays } from 'diff';

const BYTE_ORDER_MARK = Buffer.from([0xef, 0xbb, 0xbf]);

/** UTF-16 counts too: it is full of zero bytes. */
export const isBinary = (bytes: Buffer): boolean => bytes.subarray(0, 8000).includes(0);

export const withUnixLineEnds = (text: string): string => text.replaceAll('\r\n', '\n');

/** The text that models and diffs see: no byte-order mark, and `\n` for every line end. */
export const decode = (bytes: Buffer): string => withUnixLineEnds(new TextDecoder().decode(bytes));

/** Splits after each `\n`, so that joining the lines gives the text back. */
export const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/**
 * The bytes of a file whose text becomes `text`. Lines that stay keep their bytes, as does the byte-order mark;
 * new lines end like the ones that they replace or follow.
 */
export function revise(original: Buffer, text: string): Buffer {
  const markLength = original.subarray(0, 3).equals(BYTE_ORDER_MARK) ? 3 : 0;
  // Latin-1 maps bytes to characters one to one, which lets lines of any encoding pass through untouched.
  const rawLines = splitLines(original.toString('latin1', markLength));
  const newLines = splitLines(withUnixLineEnds(text).replace(/^\uFEFF/, ''));
  const canHoldAnyCharacter = isUtf8(original);
  const endsInCrlf = (index: number) => {
    const line = rawLines[Math.max(0, Math.min(index, rawLines.length - 1))];
    return (line?.endsWith('\n') ? line : rawLines.at(-2))?.endsWith('\r\n');
  };

  const pieces = alignLines(splitLines(decode(original)), newLines).map(({ line, oldIndex, kept }) => {
    if (kept) return rawLines[oldIndex];
    if (!canHoldAnyCharacter && /[^\0-\x7f]/.test(line)) {
      throw new Error('The file is not UTF-8, so a line with non-ASCII characters cannot be changed safely. Save it as UTF-8 first.');
    }
    return Buffer.from(endsInCrlf(oldIndex) ? line.replace(/\n$/, '\r\n') : line).toString('latin1');
  });
  return Buffer.concat([original.subarray(0, markLength), Buffer.from(pieces.join(''), 'latin1')]);
}

interface AlignedLine {
  line: string;
  /** The old line that it is, replaces or follows. */
  oldIndex: number;
  kept: boolean;
}

function alignLines(oldLines: string[], newLines: string[]): AlignedLine[] {
  // A line that only one side has cannot match. Leaving those out keeps a rewrite or a wide rename from being quadratic.
  const shared = (lines: string[], others: Set<string>) => lines.flatMap((line, index) => (others.has(line) ? [{ line, index }] : []));
  const oldShared = shared(oldLines, new Set(newLines));
  const newShared = shared(newLines, new Set(oldLines));
  const keptFrom = new Map<number, number>();
  let [oldAt, newAt] = [0, 0];
  for (const { added, removed, count } of diffArrays(oldShared, newShared, { comparator: (a, b) => a.line === b.line })) {
    for (let step = 0; step < count; step++) {
      const from = added ? undefined : oldShared[oldAt++];
      const to = removed ? undefined : newShared[newAt++];
      if (from && to) keptFrom.set(to.index, from.index);
    }
  }

  const keptOld = new Set(keptFrom.values());
  let oldIndex = -1;
  return newLines.map((line, index) => {
    oldIndex = keptFrom.get(index) ?? (keptOld.has(oldIndex + 1) ? oldIndex : oldIndex + 1);
    return { line, oldIndex, kept: keptFrom.has(index) };
  });
}

export function countChangedLines(before: string, after: string): { addedLines: number; removedLines: number } {
  const oldLines = splitLines(before);
  const aligned = alignLines(oldLines, splitLines(after));
  const kept = aligned.filter((line) => line.kept).length;
  return { addedLines: aligned.length - kept, removedLines: oldLines.length - kept };
}
