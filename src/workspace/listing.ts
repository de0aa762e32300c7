const DEEPEST = 8;

/**
 * One line for each file under `folder`, down to `depth`; deeper ones are counted under their folder. It goes less deep
 * when that is what it takes to stay within `maxCharacters`.
 */
export function listFolder(files: string[], folder: string, maxCharacters: number, depth = DEEPEST): string {
  const prefix = folder && `${folder}/`;
  const inside = files.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length).split('/'));
  let lines = linesAt(1);
  for (let level = 2; level <= Math.min(depth, DEEPEST); level++) {
    const deeper = linesAt(level);
    if (deeper.join('\n').length > maxCharacters) break;
    lines = deeper;
  }
  const text = lines.join('\n');
  if (text.length <= maxCharacters) return text;
  const shown = text
    .slice(0, Math.max(0, maxCharacters - 60))
    .split('\n')
    .slice(0, -1);
  return [...shown, `[${lines.length - shown.length} more; search to find one]`].join('\n');

  function linesAt(level: number): string[] {
    const counts = new Map<string, number>();
    for (const parts of inside) {
      const entry = prefix + parts.slice(0, level).join('/') + (parts.length > level ? '/' : '');
      counts.set(entry, (counts.get(entry) ?? 0) + 1);
    }
    return [...counts].map(([entry, count]) => (entry.endsWith('/') ? `${entry} (${count} file${count === 1 ? '' : 's'})` : entry));
  }
}
