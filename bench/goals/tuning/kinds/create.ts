import assert from 'node:assert/strict';
import { library, office, ops, shop, site, todo } from '../projects';
import { java, lines, mentions, node, plant, shell } from './checks';
import { goalsOf } from './goal';

export const create = goalsOf('create', [
  {
    text: 'write a script countdown.py that takes a number as its argument and prints from there down to 1, one per line',
    files: office,
    writes: { 'countdown.py': 'import sys\n\nfor n in range(int(sys.argv[1]), 0, -1):\n    print(n)\n' },
    check(outcome) {
      assert.deepEqual(lines(outcome.run('python3', 'countdown.py', '4')), ['4', '3', '2', '1']);
      assert.deepEqual(lines(outcome.run('python3', 'countdown.py', '1')), ['1']);
    },
  },
  {
    text: 'Could you make lib/slug.js with a slugify function? "Buy Milk, now!" should become buy-milk-now. Export it like the other modules do.',
    files: todo,
    writes: {
      'lib/slug.js': "const slugify = (text) => (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-');\n\nmodule.exports = { slugify };\n",
    },
    check: (outcome) =>
      node(
        outcome,
        "const { slugify } = require('./lib/slug')",
        "assert.equal(slugify('Buy Milk, now!'), 'buy-milk-now')",
        "assert.equal(slugify('Pay the Rent'), 'pay-the-rent')",
      ),
  },
  {
    text: 'need a gitignore here for __pycache__, .env and log files',
    files: shop,
    writes: { '.gitignore': '__pycache__/\n.env\n*.log\n' },
    check(outcome) {
      const ignored = ['shop/__pycache__/cart.pyc', '.env', 'server.log'];
      const listed = shell(outcome, `git init -q; git -c core.excludesFile= check-ignore ${ignored.join(' ')} main.py shop/cart.py`);
      assert.deepEqual(lines(listed), ignored);
    },
  },
  {
    text: 'Add a Shelf class next to the others. Constructor takes an int capacity, and fits(int books) says whether that many books fit.',
    files: library,
    writes: {
      'src/Shelf.java':
        'public class Shelf {\n    private final int capacity;\n\n    public Shelf(int capacity) {\n        this.capacity = capacity;\n    }\n\n    public boolean fits(int books) {\n        return books <= capacity;\n    }\n}\n',
    },
    check(outcome) {
      const printed = java(outcome, 'for (int n = 4; n <= 6; n++) System.out.println(new Shelf(5).fits(n));');
      assert.deepEqual(printed, ['true', 'true', 'false']);
    },
  },
  {
    text: 'Crea una página gracias.html con el encabezado "Gracias por tu pedido" y un enlace a la página de inicio',
    files: site,
    writes: { 'gracias.html': '<!doctype html>\n<meta charset="utf-8">\n<h1>Gracias por tu pedido</h1>\n<a href="index.html">Inicio</a>\n' },
    check: (outcome) =>
      mentions(outcome.read('gracias.html'), /<h[1-3][^>]*>[\s¡]*Gracias por tu pedido/i, /<a\s[^>]*href=["'](\.?\/|(\.?\/)?index\.html)["']/i),
  },
  {
    text: "i'd love a little bash script scripts/count_errors.sh, give it a log file and it prints how many lines contain ERROR",
    files: ops,
    writes: { 'scripts/count_errors.sh': '#!/bin/bash\ngrep -c ERROR "$1"\n' },
    check(outcome) {
      plant(outcome, 'other.log', 'ERROR a ERROR b\nINFO c\n');
      assert.match(shell(outcome, 'bash scripts/count_errors.sh logs/app.log'), /^\D*3\D*$/);
      assert.match(shell(outcome, 'bash scripts/count_errors.sh other.log'), /^\D*1\D*$/);
    },
  },
]);
