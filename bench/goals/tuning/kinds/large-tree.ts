import { monorepo } from '../projects';
import { mentions, node, ownWords } from './checks';
import { goalsOf } from './goal';

export const largeTree = goalsOf('large-tree', [
  {
    text: 'which file defines estimateArrivalHours?',
    files: monorepo,
    answer: 'It is in packages/delivery/route/geo.js.',
    check: ({ answer }) => mentions(answer, /\bgeo\.js/),
  },
  {
    text: 'After how many failed logins do we lock someone out?',
    files: monorepo,
    answer: 'After six.',
    check: ({ answer }) => mentions(ownWords(answer, monorepo, 'packages/accounts/guard/policy.js'), /\b(6|six)\b/i),
  },
  {
    text: 'we now give people 30 days to ask for a refund, update the code',
    files: monorepo,
    edits: [['packages/billing/bank/terms.js', '21', '30']],
    check: (outcome) =>
      node(outcome, "const { canRefund } = require('./packages/billing/bank/terms')", 'assert(canRefund(0) && canRefund(30) && !canRefund(31))'),
  },
  {
    text: 'somewhere in here it says "Welcom aboard". embarrassing. fix the spelling',
    files: monorepo,
    edits: [['packages/messaging/mail/texts.js', 'Welcom ', 'Welcome ']],
    check: (outcome) =>
      node(
        outcome,
        "const { welcome, goodbye } = require('./packages/messaging/mail/texts')",
        "assert.deepEqual([welcome('Ana'), goodbye('Ana')], ['Welcome aboard, Ana!', 'Sorry to see you go, Ana.'])",
      ),
  },
  {
    text: 'IBANs with more than one space in them still have spaces after normalizing, they should all be stripped',
    files: monorepo,
    edits: [['packages/billing/bank/checks.js', '.replace(', '.replaceAll(']],
    check: (outcome) =>
      node(outcome, "assert.equal(require('./packages/billing/bank/checks').normalizeIban('xx00 1111 2222  33'), 'XX001111222233')"),
  },
]);
