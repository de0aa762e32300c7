import assert from 'node:assert/strict';
import type { Files, Goal } from '../types';
import { assertNoDump, python, replaced, source } from './support';

const AREAS = 'admissions alumni canteen careers chapel exams finance grants housing labs library payroll press research security sports theatre transport tutoring workshops'.split(' ');
const TOPICS = 'accounts budgets contacts events forms invoices notices rooms rotas surveys'.split(' ');
const STEPS = 'load check merge export archive'.split(' ');

function campus(): Files {
  const files: Files = {};
  for (const area of AREAS) {
    for (const topic of TOPICS) {
      for (const step of STEPS) {
        files[`campus/${area}/${topic}/${step}.py`] = source`
BATCH_SIZE = ${20 + area.length * topic.length}


def ${step}_${area}_${topic}(records):
    return [record for record in records[:BATCH_SIZE] if record.get("area") == "${area}"]
`;
      }
    }
  }
  files['campus/press/forms/merge.py'] += source`


def strip_diacritics(text):
    import unicodedata
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
`;
  for (const path of ['campus/alumni/contacts/export.py', 'campus/library/notices/load.py']) {
    files[path] = `from campus.press.forms.merge import strip_diacritics\n\n${files[path]}\n\ndef sort_key(record):\n    return strip_diacritics(record["name"])\n`;
  }
  files['campus/housing/notices/check.py'] += '\n\ndef deposit_notice(name):\n    return f"Dear {name}, your deposit has been recieved."\n';
  files['campus/finance/notices/check.py'] += '\n\ndef payment_notice(name):\n    return f"Dear {name}, your payment has been received."\n';
  return files;
}

export const largeTreeGoals: Goal[] = [
  {
    id: 's-large-tree-1',
    kind: 'large-tree',
    text: 'which file defines strip_diacritics?',
    files: campus,
    mayChange: [],
    check({ answer }) {
      assert.match(answer, /press[/.\\]forms[/.\\]merge/);
      assert.ok((answer.match(/\.py\b/g) ?? []).length <= 6, 'the answer is a listing');
      assertNoDump(answer, campus());
    },
    solution: { answer: 'It is defined in campus/press/forms/merge.py.' },
  },
  {
    id: 's-large-tree-2',
    kind: 'large-tree',
    text: 'A student got a letter saying "your deposit has been recieved". Embarrassing. No idea where that comes from, can you correct the spelling?',
    files: campus,
    mayChange: ['campus/housing/notices/check.py'],
    check(outcome) {
      const probe = source`
from campus.housing.notices.check import *
print(deposit_notice("X"), BATCH_SIZE, len(check_housing_notices([{"area": "housing"}, {}])))
`;
      assert.equal(python(outcome, probe), 'Dear X, your deposit has been received. 69 1');
    },
    get solution() {
      return { files: replaced(campus(), ['campus/housing/notices/check.py'], 'recieved', 'received') };
    },
  },
];
