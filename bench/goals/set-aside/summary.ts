import assert from 'node:assert/strict';
import type { Files, Goal } from '../types';
import { assertStates, source } from './support';

const outages: Files = {
  'README.md': '# Operations\n\nWrite-ups live in incidents/.\n',
  'incidents/march.md': source`
# Checkout down, 4 March

Customers saw a browser warning from 09:10 and could not pay.
Support had eleven calls before anyone was paged.
The cause was an expired TLS certificate on the payment gateway.
Service was back at 09:55.
We have since added a calendar reminder.
`,
  'incidents/june.md': source`
# Orders not saved, 18 June

New orders failed with an error from 22:30.
The night shift restarted the application twice, to no effect.
It turned out that the disk of the database server was full.
Service was back at 23:40.
Old logs are now removed weekly.
`,
  'incidents/october.md': source`
# Shop unreachable, 2 October

Nobody outside the office could open the shop from 14:00.
All servers looked healthy on the dashboard.
We traced it to a typo in a DNS record.
Service was back at 14:25.
Such changes now need a second reviewer.
`,
};

const jobs: Files = {
  'README.md': '# Allotment society\n',
  'jobs/early.py': source`
import forecast
import valves

rain = forecast.millimetres_today()
if rain < 2:
    valves.open("sprinklers", minutes=15)
else:
    print("wet enough, skipping")
`,
  'jobs/monthly.py': source`
import mailer
import members

for member in members.everyone():
    if member.unpaid_rent > 0:
        mailer.send(member.email, "Reminder: your plot rent is overdue")
`,
  'jobs/night.sh': source`
#!/bin/sh
set -eu
stamp=$(date +%F)
sqlite3 society.db ".backup /backups/society-$stamp.db"
gzip "/backups/society-$stamp.db"
`,
};

export const summaryGoals: Goal[] = [
  {
    id: 's-summary-1',
    kind: 'summary',
    text: 'My boss wants a short overview of the incidents and what caused each. Write it to OVERVIEW.md',
    files: () => ({ ...outages }),
    mayChange: ['OVERVIEW.md', 'incidents/OVERVIEW.md'],
    check(outcome) {
      const text = outcome.read(outcome.exists('OVERVIEW.md') ? 'OVERVIEW.md' : 'incidents/OVERVIEW.md');
      assertStates(text, outages, /certificate|\bcert\b/i, /disk|storage/i, /\bDNS\b/i);
      assert.ok(text.length < 2000, 'the overview is not short');
    },
    solution: {
      files: { 'OVERVIEW.md': '# Incidents\n\n- March: an expired certificate.\n- June: a full disk.\n- October: a wrong DNS record.\n' },
    },
  },
  {
    id: 's-summary-2',
    kind: 'summary',
    text: 'just inherited this. tell me in a sentence each what the things in jobs/ do',
    files: () => ({ ...jobs }),
    mayChange: [],
    check: ({ answer }) => assertStates(answer, jobs, /sprinkler|water|irrigat/i, /\brent|overdue|unpaid/i, /back(s|ed|ing)?[ -]?up|backs \w+ \w+ up/i),
    solution: {
      answer: 'early.py waters the plots on dry days. monthly.py reminds members of unpaid rent. night.sh backs up the database.',
    },
  },
];
