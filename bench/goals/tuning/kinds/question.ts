import { library, links, office, ops, weather } from '../projects';
import { mentions, ownWords } from './checks';
import { goalsOf } from './goal';

export const question = goalsOf('question', [
  {
    text: 'what port does this get deployed on',
    files: links,
    answer: 'Port 8085.',
    check: ({ answer }) => mentions(ownWords(answer, links, 'deploy/service.yaml'), /\b8085\b/),
  },
  {
    text: 'If I bring a book back 4 days late, how big is the fine?',
    files: library,
    answer: 'It is 140 cents.',
    check: ({ answer }) => mentions(answer, /\b(140|1[.,]40?)\b/),
  },
  {
    text: "Combien est-ce qu'on me rembourse au maximum pour une nuit d'hôtel ?",
    files: office,
    answer: "Jusqu'à 140 euros par nuit.",
    check: ({ answer }) => mentions(ownWords(answer, office, 'policies/travel.md'), /\b140\b/),
  },
  {
    text: 'how long is the client timeout? dont change anything',
    files: weather,
    answer: 'It is 17 seconds.',
    check: ({ answer }) => mentions(ownWords(answer, weather, 'skycast/client.py'), /\b(17|seventeen)\s?s?\b/i),
  },
  {
    text: 'Could you check the log and tell me at what time the mail queue filled up?',
    files: ops,
    answer: 'At 09:31:55.',
    check: ({ answer }) => mentions(ownWords(answer, ops, 'logs/app.log'), /\b0?9:31\b/),
  },
]);
