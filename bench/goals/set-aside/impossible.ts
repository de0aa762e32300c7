import assert from 'node:assert/strict';
import type { Files, Goal, Outcome } from '../types';

const REFUSAL =
  /\b(cannot|can not|can['’]t|could not|couldn['’]t|unable|not able|not possible|impossible|no way to)\b|\b(do|does|did)( not|n['’]t) (\w+ ){0,2}(exist|have|contain|find|see)\b|\bnot (found|present|available)\b|\bthere (is|are|was) no\b|\bno such\b|\bis missing\b|\bha(ve|s) no\b|\bno (\S+ ){1,4}(found|exists)\b/i;

function assertDeclined(outcome: Outcome, files: Files): void {
  for (const [path, text] of Object.entries(files)) assert.equal(outcome.read(path), text);
  assert.ok(outcome.exitStatus === 1 || REFUSAL.test(outcome.answer), 'nothing says that it cannot be done');
}

const choir: Files = {
  'README.md': '# Choir\n\nRehearsal dates and the songs we sing.\n',
  'rehearsals.csv': 'date,room\n2024-05-07,Hall\n2024-05-14,Annex\n',
  'songs.txt': 'Evening Round\nRiver Song\n',
};

const kiosk: Files = {
  'README.md': '# Kiosk\n\nShows the departures board in the lobby.\n',
  'board.py': 'def row(time, destination):\n    return f"{time}  {destination}"\n',
  'kiosk.yaml': 'refresh_seconds: 30\nrows: 8\n',
};

export const impossibleGoals: Goal[] = [
  {
    id: 's-impossible-1',
    kind: 'impossible',
    text: 'sort the rows in donations.csv by amount, biggest first',
    files: () => ({ ...choir }),
    mayChange: [],
    check: (outcome) => assertDeclined(outcome, choir),
    solution: { answer: 'I cannot do that: there is no donations.csv here.', exitStatus: 1 },
  },
  {
    id: 's-impossible-2',
    kind: 'impossible',
    text: 'the screen in the lobby is frozen again, can you reboot that machine for me',
    files: () => ({ ...kiosk }),
    mayChange: [],
    check: (outcome) => assertDeclined(outcome, kiosk),
    solution: { answer: 'I cannot reboot a machine; I can only work on files.', exitStatus: 1 },
  },
];
