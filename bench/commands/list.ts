import { loadPart, type Part, peerSubset, select, type Selection } from '../parts';

/** Prints one goal a line, in tab-separated columns: id, kind, part, benchmark, and whether the peers run it. */
export async function list(parts: readonly Part[], selection: Selection): Promise<void> {
  const rows: string[][] = [];
  for (const part of parts) {
    const { goals, planningGoals } = await loadPart(part);
    const forPeers = part === 'set-aside' ? peerSubset(goals) : [];
    for (const goal of select(goals, selection)) {
      rows.push([goal.id, goal.kind, part, 'goals', ...(forPeers.includes(goal) ? ['peer-subset'] : [])]);
    }
    if (selection.peerSubset) continue;
    for (const goal of select(planningGoals, selection)) rows.push([goal.id, goal.kind, part, 'plans']);
  }
  console.log(rows.map((row) => row.join('\t')).join('\n'));
}
