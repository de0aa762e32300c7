import { office, ops, site } from '../projects';
import { mentions, ownWords } from './checks';
import { goalsOf } from './goal';

const MEETINGS = ['meetings/2024-03-04.md', 'meetings/2024-03-11.md', 'meetings/2024-03-18.md'];
const POLICIES = ['policies/holidays.md', 'policies/remote-work.md', 'policies/travel.md'];
const INCIDENTS = ['incidents/january.md', 'incidents/april.md', 'incidents/august.md'];
const REVIEWS = ['reviews/one.txt', 'reviews/two.txt', 'reviews/three.txt'];
const SCRIPTS = ['scripts/backup.sh', 'scripts/disk_alert.sh', 'scripts/rotate.sh'];

export const summary = goalsOf('summary', [
  {
    text: 'I was away all of March. What was decided in the meetings?',
    files: office,
    answer: 'The party will be at the boathouse, the printer is being replaced, and an intern will be hired.',
    check: ({ answer }) => mentions(ownWords(answer, office, ...MEETINGS), /boat ?house/i, /printer/i, /\bintern\b/i),
  },
  {
    text: 'write incidents/summary.md, one line per outage with its cause',
    files: ops,
    writes: { 'incidents/summary.md': '- January: an expired certificate\n- April: a full disk\n- August: a DNS typo\n' },
    check: (outcome) => mentions(ownWords(outcome.read('incidents/summary.md'), ops, ...INCIDENTS), /certificate|TLS/i, /disk/i, /DNS/i),
  },
  {
    text: 'sum up the reviews, what do ppl like and what do they moan about',
    files: site,
    answer: 'They like the sourdough, the cakes and the staff. They dislike the Saturday queue and the lack of parking.',
    check: ({ answer }) => mentions(ownWords(answer, site, ...REVIEWS), /sourdough|bread/i, /queue|wait|\blines?\b/i, /parking/i),
  },
  {
    text: 'Please boil our policies down to a short cheat sheet for new staff, with the key numbers and days. Save it as policies/cheatsheet.md.',
    files: office,
    writes: { 'policies/cheatsheet.md': '- Leave: 27 days, 5 carry over\n- Home: Mondays and Fridays\n- Hotels: up to 140 euros\n' },
    check: (outcome) =>
      mentions(ownWords(outcome.read('policies/cheatsheet.md'), office, ...POLICIES), /\b27\b/, /\bmon(day)?s?\b/i, /\bfri/i, /\b140\b/),
  },
  {
    text: 'quick rundown of what each of the shell scripts does?',
    files: ops,
    answer: 'backup.sh copies a file to backups/, disk_alert.sh warns above 90% use, and rotate.sh compresses week-old logs.',
    check: ({ answer }) => mentions(ownWords(answer, ops, ...SCRIPTS), /cop(y|ies)|backs up|backups\b|saves/i, /\b90\b|full|threshold/i, /compress|gzip/i),
  },
]);
