import { listing } from './listing';

/** A folder of notes and spreadsheets, with no code. */
export const office = () => listing`
=== meetings/2024-03-04.md
# Weekly meeting, 4 March

We compared three venues for the summer party.

Decision: hold the party at the boathouse.
=== meetings/2024-03-11.md
# Weekly meeting, 11 March

Paper jams again cost us a morning.

Decision: replace the printer.
=== meetings/2024-03-18.md
# Weekly meeting, 18 March

Support requests have doubled since winter.

Decision: hire an intern.
=== contacts.csv
name,email,city
Ana,ana@example.com,Lisbon
Ben,ben@example.org,Leeds
Chen,chen@example.com,Lisbon
Dara,dara@example.net,Cork
=== expenses.csv
date,category,amount
2024-03-01,travel,120
2024-03-05,food,30
2024-03-09,travel,80
2024-03-12,software,45
=== policies/holidays.md
# Holidays

Everyone has 27 days of paid leave a year. Up to 5 unused days carry over.
=== policies/remote-work.md
# Remote work

You may work from home on Mondays and Fridays. Use the VPN when you do.
=== policies/travel.md
# Travel

Take the train where you can. Hotels are refunded up to 140 euros a night.
=== drafts/newsletter.txt
Dear all,

We are happy to anounce that the new kitchen is open.
=== drafts/newsletter copy.txt
Dear all,
=== shopping.txt
coffee
pens
tape
coffee
batteries
pens
`;
