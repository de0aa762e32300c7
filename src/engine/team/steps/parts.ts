import type { AskModel } from '../../model/requests';
import type { Survey } from '../../survey/survey';
import { Request } from './request';

/** Quoted and bracketed text is skipped whole. The group is a place where a new request could start. */
const BOUNDARY = /"[^"]*"|`[^`]*`|\([^)]*\)|((?:[,.;!?]?\s+(?:oh\s+)?(?:and|then|also|plus)\b[,\s]*)+|[,.;!?]\s+|\n+)/gi;
const MAX_CLAUSES = 12;
/** How likely the model must find a second action, before a clause that names no file can be one. */
const SECOND_ACTION_ODDS = 0.2;

function clausesOf(goal: string): { start: number; end: number; isJoined: boolean }[] {
  const clauses = [{ start: 0, end: goal.length, isJoined: false }];
  for (const { 1: boundary, index } of goal.matchAll(BOUNDARY)) {
    const last = clauses.at(-1);
    if (!boundary || !last || index + boundary.length === goal.length || clauses.length === MAX_CLAUSES) continue;
    last.end = index + Number(/^[.!?]/.test(boundary));
    clauses.push({ start: index + boundary.length, end: goal.length, isJoined: /[a-z]/i.test(boundary) });
  }
  return clauses;
}

/**
 * Cuts a goal into the separate requests that it makes. Most make one, however many clauses they have, so a clause
 * stands alone only if it is about another file than those before it.
 */
export async function splitGoal(whole: Request, survey: Survey, askModel: AskModel, secondActionOdds: () => Promise<number>): Promise<Request[]> {
  const { text } = whole;
  const request = (start: number, end: number) => new Request(text.slice(start, end), survey, askModel);
  const pathsOf = async (part: Request) => [...(await part.namedFiles()), ...part.newNames];
  const [first, ...others] = clausesOf(text);
  if (!first || !others.length) return [whole];

  let odds: Promise<number> | undefined;
  const spans = [first];
  let span = first;
  for (const clause of others) {
    const [sofar, next] = [request(span.start, span.end), request(clause.start, clause.end)];
    const [oldPaths, newPaths] = [await pathsOf(sofar), await pathsOf(next)];
    const isListItem = next.mentions.reduce((rest, { written }) => rest.replace(written, ''), next.text).trim().split(/\s+/).length < 2 && oldPaths.length > 0;
    const namesOtherFile = newPaths.some((path) => !oldPaths.includes(path));
    const standsAlone = async () => {
      if (isListItem || next.text.split(/\s+/).length < 2) return false;
      if (namesOtherFile && oldPaths.length) return true;
      if (!clause.isJoined && !namesOtherFile && !/[?]$/.test(next.text) && !/,$/.test(text.slice(span.end, clause.start).trim())) return false;
      return (await (odds ??= secondActionOdds())) >= SECOND_ACTION_ODDS;
    };
    if (await standsAlone()) spans.push((span = clause));
    else span.end = clause.end;
  }
  return spans.length > 1 ? spans.map(({ start, end }) => request(start, end)) : [whole];
}
