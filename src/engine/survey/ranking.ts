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
  size: number;
}

export interface Ranked {
  index: number;
  score: number;
}

/** Above this many characters, a passage matches words by sheer size. */
const ORDINARY_SIZE = 3000;

const literalTerm = (literal: string) => `=${literal}`;

export function hitsOf(query: Query, { name, place = '', text }: Passage): Hits {
  return {
    name: [...query.termsInName(name), ...query.literals.filter((literal) => name.endsWith(literal)).map(literalTerm)],
    place: query.termsInName(place),
    text: [...query.termsIn(text), ...query.literalsIn(text).map(literalTerm)],
    size: text.length,
  };
}

/** The passages that match at all, best first. */
export function rank(query: Query, passages: Hits[]): Ranked[] {
  const index = new MiniSearch<Hits & { id: number }>({
    fields: ['name', 'place', 'text'],
    stringifyField: (terms: string[]) => terms.join('\n'),
    tokenize: (terms) => terms.split('\n'),
    processTerm: (term) => term,
  });
  index.addAll(passages.map((hits, id) => ({ ...hits, id })));
  const results = index.search([...query.terms, ...query.literals.map(literalTerm)].join('\n'), {
    boost: { name: 1.2, place: 0.6 },
    boostTerm: (term) => (term.startsWith('=') ? 2 : /^\d+$/.test(term) ? 0.5 : 1),
    boostDocument: (id: number) => 1 / (1 + 0.15 * Math.log(Math.max(1, (passages[id]?.size ?? 0) / ORDINARY_SIZE))),
    // Only the hits are indexed, so a field's length says nothing about the passage's.
    bm25: { k: 1.2, b: 0, d: 0 },
  });
  return results.map(({ id, score }) => ({ index: id as number, score }));
}
