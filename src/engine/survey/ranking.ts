import MiniSearch from 'minisearch';
import type { Query } from './words';

export interface Passage {
  /** What it is called: a file's name, or a function's. */
  name: string;
  /** What it lies in. */
  place?: string;
  text: string;
}

/** A passage cut down to what it shares with the query, so that thousands can be held at once. */
export interface Hits {
  name: string[];
  place: string[];
  text: string[];
  /** Terms in the names that it defines. */
  defined: string[];
  size: number;
}

export interface Ranked {
  index: number;
  score: number;
}

/** Above this many characters, a passage matches words by sheer size. */
const ORDINARY_SIZE = 3000;
/** How many occurrences in the text a term in the name is worth. */
const NAME_WEIGHT = 4;
const DEFINITION_WEIGHT = 2;

const literalTerm = (literal: string) => `=${literal}`;

export const isLiteralTerm = (term: string): boolean => term.startsWith('=');

export function hitsOf(query: Query, { name, place = '', text }: Passage): Hits {
  return {
    name: [...query.termsInName(name), ...query.literals.filter((literal) => name.endsWith(literal)).map(literalTerm)],
    place: query.termsInName(place),
    text: [...query.termsIn(text), ...query.literalsIn(text).map(literalTerm)],
    defined: [],
    size: text.length,
  };
}

export const closeToBest = <T extends { score: number }>(ranked: T[], share: number): T[] =>
  ranked.filter(({ score }) => score >= (ranked[0]?.score ?? 0) * share);

const weighted = ({ name, place, text, defined }: Hits) =>
  [text, place, ...Array<string[]>(NAME_WEIGHT).fill(name), ...Array<string[]>(DEFINITION_WEIGHT).fill(defined)].flat().join('\n');

/** The passages that match at all, best first. */
export function rank(query: Query, passages: Hits[]): Ranked[] {
  const index = new MiniSearch({ fields: ['terms'], tokenize: (terms) => terms.split('\n'), processTerm: (term) => term });
  index.addAll(passages.map((hits, id) => ({ id, terms: weighted(hits) })));
  const results = index.search([...query.terms, ...query.literals.map(literalTerm)].join('\n'), {
    boostTerm: (term) => (isLiteralTerm(term) ? 2 : /^\d{1,2}$/.test(term) ? 0.5 : 1),
    boostDocument: (id: number) => 1 / (1 + 0.15 * Math.log(Math.max(1, (passages[id]?.size ?? 0) / ORDINARY_SIZE))),
    // Only the hits are indexed, so a field's length says nothing about the passage's.
    bm25: { k: 2, b: 0, d: 0 },
  });
  // MiniSearch multiplies by the number of terms matched, which lets several common words outweigh a telling one.
  return results
    .map(({ id, score, queryTerms }) => ({ index: id as number, score: score / queryTerms.length }))
    .sort((a, b) => b.score - a.score);
}
