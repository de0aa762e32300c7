import { listing } from './listing';

/** A Node command-line tool. Its bugs: priorities sort as text, months are one short, search minds case. */
export const todo = () => listing`
=== package.json
{
  "name": "tasklet",
  "version": "1.4.2",
  "main": "cli.js",
  "scripts": {
    "start": "node cli.js"
  }
}
=== README.md
# Tasklet

A to-do list for the terminal.

## Usage

    node cli.js list
    node cli.js find milk
=== CHANGELOG.md
# Changelog

## 1.4.2
- Colours are off when output is piped.

## 1.4.0
- New find command.

## 1.3.0
- Tasks have priorities.
=== .gitignore
node_modules/
=== cli.js
const { loadTasks } = require('./lib/store');
const { byPriority } = require('./lib/sort');
const { search } = require('./lib/search');

const [command, word] = process.argv.slice(2);

if (command === 'list') {
  for (const task of byPriority(loadTasks())) console.log(task.title);
} else if (command === 'find') {
  for (const task of search(loadTasks(), word)) console.log(task.title);
} else {
  console.log('Unknown command');
}
=== lib/store.js
const fs = require('fs');
const path = require('path');

const FILE = path.join(__dirname, '..', 'data', 'tasks.json');

function loadTasks() {
  return JSON.parse(fs.readFileSync(FILE, 'utf8'));
}

module.exports = { loadTasks };
=== lib/sort.js
// Lowest priority number first.
function byPriority(tasks) {
  return [...tasks].sort((a, b) => String(a.priority).localeCompare(String(b.priority)));
}

module.exports = { byPriority };
=== lib/search.js
function search(tasks, word) {
  return tasks.filter((task) => task.title.includes(word));
}

module.exports = { search };
=== lib/dates.js
const pad = (number) => String(number).padStart(2, '0');

function formatDate(date) {
  return date.getFullYear() + '-' + pad(date.getMonth()) + '-' + pad(date.getDate());
}

module.exports = { formatDate };
=== lib/strings.js
function capitalize(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

module.exports = { capitalize };
=== data/tasks.json
[
  { "title": "Buy milk", "priority": 2, "done": false },
  { "title": "Paint fence", "priority": 10, "done": false },
  { "title": "Pay rent", "priority": 1, "done": true },
  { "title": "Book dentist", "priority": 3, "done": true }
]
=== npm-debug.log
0 verbose cli node npm start
1 error exit status 1
`;
