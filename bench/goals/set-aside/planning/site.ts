import { source } from '../support';
import type { Project } from './project';

const page = (title: string, body: string) => source`
<!doctype html>
<html lang="en">
  <head>
    <title>${title}</title>
    <link rel="stylesheet" href="css/site.css">
  </head>
  <body>
    <h1>${title}</h1>
    ${body}
    <footer>&copy; 2023 Lakeside Canoe Hire</footer>
  </body>
</html>
`;

export const siteProject: Project = {
  files: () => ({
    'index.html': page('Welcome', '<p>Paddle the lake from April to October.</p>\n    <a class="button" href="book.html">Book now</a>'),
    'prices.html': page(
      'Prices',
      '<table>\n      <tr><td>Kayak</td><td>18</td></tr>\n      <tr><td>Canoe</td><td>26</td></tr>\n      <tr><td>Paddleboard</td><td>15</td></tr>\n    </table>',
    ),
    'book.html': page(
      'Book a boat',
      '<form>\n      <input name="day" type="date">\n      <input name="people" type="number">\n      <button class="button">Send</button>\n    </form>\n    <script src="js/booking.js"></script>',
    ),
    'css/site.css': source`
body {
  font-family: sans-serif;
}

.button {
  background: #f2e94e;
  color: #ffffff;
  padding: 0.5em 1em;
}

footer {
  font-size: 0.8em;
}
`,
    'js/booking.js': source`
document.querySelector('form').addEventListener('submit', (event) => {
  const people = Number(event.target.people.value);
  if (people > 8) {
    event.preventDefault();
    alert('For groups this large, please call us.');
  }
});
`,
    'policies/cancellation.md': '# Cancellation\n\nCancel 48 hours ahead for a full refund. We refund storms in full.\n',
    'policies/safety.md': '# Safety\n\nLife jackets are compulsory. Children under 10 need an adult on board.\n',
    'policies/damage.md': '# Damage\n\nA lost paddle costs 40. Scratches are free.\n',
    'drafts/regatta.md': '# Regatta\n\nBring your own boat on the first Sunday in August.\n',
    'Untitled 2.txt': 'Supplier list: paddles, rope, life jackets.\n',
    'robots.txt': 'User-agent: *\nDisallow: /drafts/\n',
  }),
  goals: [
    { kind: 'fix', text: "Nobody can read the white text on those yellow buttons. Make the text black.", change: ['css/site.css'] },
    { kind: 'extend', text: 'we rent pedal boats now, 22. put it on the price list', change: ['prices.html'] },
    { kind: 'question', text: 'do customers get their money back if theres a storm?', read: ['policies/cancellation.md'] },
    { kind: 'create', text: 'Please write a policy page about dogs, in the folder with the others: welcome in canoes, not in kayaks', create: ['policies/*.md'] },
    { kind: 'many-files', text: 'footer still says 2023, should be 2025', change: ['index.html', 'prices.html', 'book.html'] },
    { kind: 'move-delete', text: 'rename that untitled file to suppliers.txt', remove: ['Untitled 2.txt'], create: ['suppliers.txt'] },
    { kind: 'data', text: 'get the boats and what they cost out of the html table into rates.json', read: ['prices.html'], create: ['**/rates.json'] },
    {
      kind: 'summary',
      text: 'Puoi riassumermi in breve tutte le regole in policies?',
      read: ['policies/cancellation.md', 'policies/safety.md', 'policies/damage.md'],
    },
    {
      kind: 'mixture',
      text: 'regatta is cancelled so delete that draft. also only show the "please call us" popup for more than 12 people',
      change: ['js/booking.js'],
      remove: ['drafts/regatta.md'],
    },
    { kind: 'impossible', text: 'renew our domain name before it runs out' },
  ],
};
