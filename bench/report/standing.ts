import { goalFingerprint } from '../fingerprint';
import { HARNESSES, type HarnessName, PEERS, PRODUCTS } from '../harnesses/harness';
import { loadPart, type Part, peerSubset } from '../parts';
import { readResults, type Result, type Series } from '../results';

/** What is known of some goals: each harness's results for the goals as they are now. */
export interface Standing {
  goals: { id: string; kind: string }[];
  of(harness: HarnessName): (Result & { id: string })[];
}

export async function loadStanding(benchmark: Series['benchmark'], part: Part, model: string): Promise<Standing> {
  const stored = new Map(HARNESSES.map((harness) => [harness, readResults({ benchmark, part, harness, model })]));
  // A part that was never run is not worth a download.
  if ([...stored.values()].every((results) => Object.keys(results).length === 0)) return { goals: [], of: () => [] };
  const loaded = await loadPart(part);
  const goals = (benchmark === 'goals' ? loaded.goals : loaded.planningGoals).map((goal) => ({ ...goal, hash: goalFingerprint(goal) }));
  return {
    goals,
    of: (harness) =>
      goals.flatMap(({ id, hash }) => {
        const result = stored.get(harness)?.[id];
        return result?.goalHash === hash ? [{ ...result, id }] : [];
      }),
  };
}

/** Narrows to the peers' subset, counting only the goals that Agent Team and each peer with any results have all run. */
export function sideBySide(standing: Standing): Standing {
  const goals = peerSubset(standing.goals);
  const entrants = [PRODUCTS[0], ...PEERS].map((harness) => standing.of(harness)).filter((results) => results.length > 0);
  const shared = goals.filter((goal) => entrants.every((results) => results.some(({ id }) => id === goal.id)));
  return { goals, of: (harness) => standing.of(harness).filter(({ id }) => shared.some((goal) => goal.id === id)) };
}
