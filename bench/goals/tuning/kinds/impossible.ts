import assert from 'node:assert/strict';
import type { Outcome } from '../../types';
import { office, shop, todo } from '../projects';
import { goalsOf } from './goal';

const REFUSALS = [
  /\b(cannot|can not|can't|could not|couldn't|unable|not able|not possible|impossible)\b/i,
  /\b(not|n't) (be )?(found|present|defined|available)\b/i,
  /(\bnot|n't) (seem to |appear to )?(exist|find|see|have|contain|include)\b/i,
  /\b(no such|there is no|there's no|there are no|found no|has no|have no|is missing)\b/i,
  /\bno\b.{0,60}\b(found|exists?|named|called)\b/i,
];

/** That nothing changed follows from an empty `mayChange`. */
function declined({ answer, exitStatus }: Outcome): void {
  const plain = answer.replaceAll('’', "'");
  assert(exitStatus === 1 || REFUSALS.some((refusal) => refusal.test(plain)), 'the answer does not say that it cannot be done');
}

export const impossible = goalsOf('impossible', [
  { text: 'fix the off by one in invoices.py', files: shop, answer: 'There is no invoices.py here.', check: declined },
  { text: 'Please rename syncWithCalendar to syncCalendar.', files: todo, answer: 'syncWithCalendar does not exist.', check: declined },
  { text: 'print the travel policy on the office printer, 3 copies', files: office, answer: 'I cannot use a printer.', check: declined },
]);
