import { source } from '../support';
import type { Project } from './project';

export const javascriptProject: Project = {
  files: () => ({
    'package.json': source`
{
  "name": "box-office",
  "version": "3.2.0",
  "scripts": { "start": "node server.js" },
  "dependencies": { "express": "^4.19.0" }
}
`,
    'README.md': '# Box office\n\nSells seats for a one-screen cinema.\n',
    'server.js': source`
const express = require('express');

const app = express();
app.use(express.json());
app.use(require('./middleware/throttle'));
app.use('/screenings', require('./routes/screenings'));
app.use('/orders', require('./routes/orders'));
app.listen(4100);
`,
    'middleware/throttle.js': source`
const hits = new Map();
setInterval(() => hits.clear(), 60_000);

module.exports = (req, res, next) => {
  hits.set(req.ip, (hits.get(req.ip) ?? 0) + 1);
  if (hits.get(req.ip) > 90) return res.status(429).send('Slow down');
  next();
};
`,
    'routes/screenings.js': source`
const router = require('express').Router();
const screenings = require('../data/screenings.json');

router.get('/', (req, res) => res.json(screenings));
router.get('/:id', (req, res) => {
  console.log('DEBUG', req.params);
  res.json(screenings.find((screening) => screening.id === req.params.id) ?? {});
});

module.exports = router;
`,
    'routes/orders.js': source`
const router = require('express').Router();
const { priceFor } = require('../lib/prices');
const { hold } = require('../lib/seats');

router.post('/', (req, res) => {
  console.log('DEBUG', req.body);
  if (!hold(req.body.screening, req.body.seat)) return res.status(409).send('Seat taken');
  res.status(201).json({ cents: priceFor(req.body.age) });
});

module.exports = router;
`,
    'lib/prices.js': source`
const STANDARD = 1100;

exports.priceFor = (age) => {
  if (age < 12) return STANDARD / 2;
  if (age > 65) return STANDARD - 300;
  return STANDARD;
};
`,
    'lib/seats.js': source`
const held = new Set();

exports.hold = (screening, seat) => {
  const key = screening + ':' + seat;
  console.log('DEBUG', key);
  if (held.has(key)) return false;
  held.add(key);
  return true;
};
`,
    'data/screenings.json': source`
[
  { "id": "a1", "film": "The Long Tide", "starts": "18:00" },
  { "id": "a2", "film": "Paper Moons", "starts": "20:45" }
]
`,
    'locales/en.json': '{\n  "buy": "Buy tickets",\n  "soldOut": "Sold out"\n}\n',
    'locales/pt.json': '{\n  "buy": "Comprar bilhetes",\n  "soldOut": "Esgotado"\n}\n',
    'DEPLOY.md': '# Deploying\n\nCopy the folder to the server and restart the service.\n',
  }),
  goals: [
    { kind: 'fix', text: 'asking for a screening that doesnt exist gives 200 and {}. should be a 404', change: ['routes/screenings.js'] },
    { kind: 'fix', text: 'A lady who is exactly 65 was charged full price. The senior discount is meant to start AT 65.', change: ['lib/prices.js'] },
    { kind: 'extend', text: 'add an npm script "dev" that runs node --watch server.js', change: ['package.json'] },
    { kind: 'question', text: 'Why am I getting 429s when I load test this?', read: ['middleware/throttle.js'] },
    { kind: 'create', text: 'we need an italian translation file like the english one', read: ['locales/en.json'], create: ['locales/it*.json'] },
    {
      kind: 'many-files',
      text: 'take out all the DEBUG console.logs',
      change: ['routes/screenings.js', 'routes/orders.js', 'lib/seats.js'],
    },
    { kind: 'data', text: 'exporta as sessões de screenings.json para um ficheiro programa.csv', read: ['data/screenings.json'], create: ['**/programa.csv'] },
    { kind: 'move-delete', text: 'move the deployment notes into docs/, same file name', remove: ['DEPLOY.md'], create: ['docs/DEPLOY.md'] },
    {
      kind: 'summary',
      text: 'Go through the route files and write up the endpoints in API.md, please',
      read: ['routes/screenings.js', 'routes/orders.js'],
      create: ['API.md'],
    },
    { kind: 'impossible', text: 'refund the customer who phoned this morning' },
  ],
};
