import assert from 'node:assert/strict';
import type { Files, Goal } from '../types';
import { assertStates, source } from './support';

const login: Files = {
  'README.md': '# Members area\n\nSign-in and sessions for the club website.\n',
  'members/limits.py': source`
SESSION_MINUTES = 45
MAX_STRIKES = 7
COOLDOWN_MINUTES = 20
MIN_PASSWORD_LENGTH = 12
RESET_LINK_HOURS = 48
`,
  'members/signin.py': source`
from members import limits


def sign_in(account, password):
    if account.locked:
        return False
    if account.password_matches(password):
        account.strikes = 0
        return True
    account.strikes += 1
    if account.strikes >= limits.MAX_STRIKES:
        account.lock(limits.COOLDOWN_MINUTES)
    return False
`,
  'members/profile.py': 'def display_name(account):\n    return account.nickname or account.email\n',
};

const gallery: Files = {
  'package.json': '{\n  "name": "gallery",\n  "version": "2.1.0"\n}\n',
  'src/upload.js': source`
const { shrink } = require('./thumbnails');

const bucket = process.env.GALLERY_BUCKET;

exports.upload = async (storage, name, image) => {
  await storage.put(bucket, name, image);
  await storage.put(bucket, 'small/' + name, shrink(image));
};
`,
  'src/thumbnails.js': source`
const width = Number(process.env.PREVIEW_PX || 240);
const quality = Number(process.env.JPEG_LEVEL || 70);

function shrink(image) {
  const height = Math.round((image.height * width) / image.width);
  return image.resize(width, height).jpeg(quality);
}

function isLandscape(image) {
  return image.width > image.height;
}

module.exports = { shrink, isLandscape };
`,
  'src/albums.js': 'exports.newestFirst = (albums) => [...albums].sort((a, b) => b.created - a.created);\n',
};

const cellar: Files = {
  'stock.csv': source`
article,quantite,fournisseur
farine,40,Moulin Bleu
beurre,12,Laiterie du Val
levure,0,Ferments Nord
sucre,25,Comptoir Doux
amandes,6,Verger Sud
chocolat,9,Comptoir Doux
`,
  'horaires.md': '# Horaires\n\nDu mardi au samedi, de 7 h à 19 h.\n',
};

export const questionGoals: Goal[] = [
  {
    id: 's-question-1',
    kind: 'question',
    text: 'how many wrong passwords before someone gets locked out, and for how long?',
    files: () => ({ ...login }),
    mayChange: [],
    check: ({ answer }) => assertStates(answer, login, /\b(7|7th|seven|seventh)\b/i, /\b(20|twenty)\W{0,4}min/i),
    solution: { answer: 'After 7 wrong passwords the account is locked for 20 minutes.' },
  },
  {
    id: 's-question-2',
    kind: 'question',
    text: "Hi, is there an env var for the thumbnail width? What's it called and what do I get if I don't set it?",
    files: () => ({ ...gallery }),
    mayChange: [],
    check: ({ answer }) => assertStates(answer, gallery, /PREVIEW\\?_PX/, /\b240(?!\d)/),
    solution: { answer: 'Yes: PREVIEW_PX. Without it the width is 240 pixels.' },
  },
  {
    id: 's-question-3',
    kind: 'question',
    text: 'quel article est épuisé, et chez qui faut-il le commander ?',
    files: () => ({ ...cellar }),
    mayChange: [],
    check({ answer }) {
      assertStates(answer, cellar, /levure|yeast/i, /Ferments Nord/i);
      assert.doesNotMatch(answer, /Moulin Bleu|Laiterie du Val|Comptoir Doux/i);
    },
    solution: { answer: 'La levure est épuisée ; elle se commande chez Ferments Nord.' },
  },
];
