import { visibleFault } from '../../survey/faults';
import { isTest } from '../../survey/mentions';
import { isLiteralTerm } from '../../survey/ranking';
import type { RankedFile } from '../../survey/survey';
import { grammarOf } from '../../syntax/parser';
import type { Request } from './request';

/** In a larger workspace, the model is shown only the best matches. */
const MAX_LISTED_FILES = 30;
const MAX_LISTED_MATCHES = 10;
/** The score of a file that shares no word with the request, so that the model can still choose it. */
const BASE_SCORE = 1.5;
/** The model knows what kinds of file hold what, but has not seen inside them, so its odds count for less than the words do. */
const MODEL_WEIGHT = 0.4;
const LEAST_ODDS = 0.01;
/** With no word in common, the model must be this sure of a file, and hardly suspect that the goal is not about files at all. */
const UNAIDED_ODDS = 0.25;
const REFUSAL_ODDS = 0.08;
/** A file that leads by this factor needs no second opinion. */
const CLEAR_LEAD = 2.5;
const FAULT_WEIGHT = 2;

/** The file that an edit is meant for, by the words that it shares with the request and the model's odds for its name. */
export async function fileToEdit(request: Request, isFix: boolean): Promise<string | undefined> {
  const { paths, draft } = request.survey;
  const merits = new Map<string, number>();
  for (const file of (await request.ranked()).slice(0, MAX_LISTED_MATCHES)) {
    const isFaulty = isFix && (await visibleFault(file.path, await draft.text(file.path), paths.files)) !== undefined;
    merits.set(file.path, file.score * (isFaulty ? FAULT_WEIGHT : fitnessForEdit(file, isFix)));
  }
  const listed = paths.files.length <= MAX_LISTED_FILES ? paths.files : [...merits.keys()].sort();
  const byWords = (path: string) => BASE_SCORE + (merits.get(path) ?? 0);
  const [first, second] = listed.toSorted((a, b) => byWords(b) - byWords(a));
  if (!first || !second || byWords(first) >= byWords(second) * CLEAR_LEAD) return first;

  const odds = await request.ask.fileOdds('Which file must be edited?', 'The file to edit is', listed);
  const byBoth = (path: string) => byWords(path) * ((odds.get(path) ?? 0) + LEAST_ODDS) ** MODEL_WEIGHT;
  const best = listed.reduce((leader, path) => (byBoth(path) > byBoth(leader) ? path : leader), first);
  const mayGuess = (odds.get(best) ?? 0) >= UNAIDED_ODDS && (await request.ask.verbOdds()).refuse < REFUSAL_ODDS;
  if (merits.has(best) || mayGuess) return best;
  return merits.has(first) ? first : undefined;
}

/** Tests, notes and records repeat the words of the code that they are about, and are seldom the file meant unless it is named. */
function fitnessForEdit({ path, hits }: RankedFile, isFix: boolean): number {
  const isRecord = /\.(md|rst|log|lock)$/.test(path) || (isFix && !grammarOf(path));
  if (isTest(path) ? hits.name.includes('test') : hits.name.length || !isRecord) return 1;
  return isFix && !hits.text.some(isLiteralTerm) ? 0.3 : 0.55;
}
