import { library, links, office, ops, sensor, shop, site, todo, weather, words } from '../projects';
import { changes, creates, derives, moves, plans, reads, removes } from './plan';

const MEETINGS = ['meetings/2024-03-04.md', 'meetings/2024-03-11.md', 'meetings/2024-03-18.md'];
const POLICIES = ['policies/holidays.md', 'policies/remote-work.md', 'policies/travel.md'];
const INCIDENTS = ['incidents/january.md', 'incidents/april.md', 'incidents/august.md'];
const REVIEWS = ['reviews/one.txt', 'reviews/two.txt', 'reviews/three.txt'];

export const question = plans('question', [
  [shop, 'what VAT rate do we charge?', reads('shop/tax.py')],
  [shop, 'Is there a bug in apply_coupon? Just tell me, do not touch it.', reads('shop/coupons.py')],
  [todo, 'which version added the find command', reads('CHANGELOG.md')],
  [todo, 'walk me through how byPriority works', reads('lib/sort.js')],
  [links, 'whats the rate limit', reads('ratelimit.go')],
  [links, 'How many replicas do we deploy?', reads('deploy/service.yaml')],
  [library, 'how many books can a member borrow at once', reads('src/Member.java')],
  [sensor, 'baud rate?', reads('src/config.h')],
  [words, "I'd like to know what reading speed this assumes", reads('src/reading.rs')],
  [ops, 'tell me when the disk alert fires', reads('scripts/disk_alert.sh')],
  [site, 'Quanto custa um croissant?', reads('menu.html')],
  [office, 'Can I carry unused leave over to next year?', reads('policies/holidays.md')],
  [weather, 'what would I need to change to make the request timeout longer? only asking for now', reads('skycast/client.py')],
  [weather, 'which station has the highest altitude', reads('data/stations.json')],
]);

export const moveDelete = plans('move-delete', [
  [shop, 'delete the old checkout module, nobody uses it', removes('shop/old_checkout.py')],
  [todo, 'that npm debug log should not be here', removes('npm-debug.log')],
  [todo, 'rename CHANGELOG.md to HISTORY.md', moves('CHANGELOG.md', 'HISTORY.md')],
  [links, 'rename ratelimit.go to limits.go', moves('ratelimit.go', 'limits.go')],
  [library, 'Please move rules.txt to the top level.', moves('docs/rules.txt', 'rules.txt')],
  [sensor, 'remove the .bak file', removes('src/main.c.bak')],
  [words, 'put NOTES.txt in a docs folder', moves('NOTES.txt', 'docs/NOTES.txt')],
  [ops, 'clean out the .tmp files', removes('tmp/upload-1.tmp', 'tmp/upload-2.tmp')],
  [site, 'lösche unused.css', removes('css/unused.css')],
  [office, 'trash the copy of the newsletter, keep the original', removes('drafts/newsletter copy.txt')],
  [office, 'move all meeting notes into archive/', { remove: MEETINGS, create: MEETINGS.map((path) => `archive/**/${path.slice('meetings/'.length)}`) }],
]);

export const data = plans('data', [
  [office, 'make a contacts.json from contacts.csv', derives('contacts.json', 'contacts.csv')],
  [office, 'total my expenses per category and write that to totals.csv', derives('totals.csv', 'expenses.csv')],
  [office, 'the shopping list has duplicates, remove them', changes('shopping.txt')],
  [office, 'sort expenses.csv by amount, biggest first', changes('expenses.csv')],
  [ops, 'copy the ERROR lines of the app log to errors.txt', derives('errors.txt', 'logs/app.log')],
  [ops, 'I need a JSON version of the staging config next to the yaml', derives('config/*.json', 'config/staging.yaml')],
  [site, 'pull the items and prices off the menu page into prices.csv', derives('prices.csv', 'menu.html')],
  [todo, 'export the titles of unfinished tasks to open.txt', derives('**/open.txt', 'data/tasks.json')],
  [weather, 'export the stations as a csv file', derives('**/*.csv', 'data/stations.json')],
  [sensor, 'Show the greenhouse samples as a markdown table in samples/table.md', derives('samples/table.md', 'samples/greenhouse.csv')],
  [library, 'write library.yaml with the same settings as the properties file (keep that one)', derives('library.yaml', 'library.properties')],
]);

export const summary = plans('summary', [
  [office, 'summarise the March meetings for me', reads(...MEETINGS)],
  [office, 'Collect the decisions from all meetings in decisions.md', derives('**/decisions.md', ...MEETINGS)],
  [office, 'write a one-pager onboarding.md that sums up our policies', derives('**/onboarding.md', ...POLICIES)],
  [ops, 'what caused each of our outages?', reads(...INCIDENTS)],
  [ops, 'Condense the incident reports into incidents/overview.md', derives('incidents/overview.md', ...INCIDENTS)],
  [ops, 'how do the staging and production configs differ', reads('config/staging.yaml', 'config/production.yaml')],
  [site, 'tl;dr of the reviews', reads(...REVIEWS)],
  [weather, 'Riassumi i file nella cartella docs', reads('docs/install.md', 'docs/offline.md')],
  [ops, 'describe what each script does in a new scripts/README.md', derives('scripts/README.md', 'scripts/backup.sh', 'scripts/disk_alert.sh', 'scripts/rotate.sh')],
  [library, 'give me an overview of the Book, Catalog and Member classes', reads('src/Book.java', 'src/Catalog.java', 'src/Member.java')],
]);

export const mixture = plans('mixture', [
  [shop, 'raise VAT to 21% and delete old_checkout.py', { ...changes('shop/tax.py'), ...removes('shop/old_checkout.py') }],
  [shop, 'make shipping free at exactly 50 too, and cover it in tests/test_shipping.py', { ...changes('shop/shipping.py'), ...creates('tests/test_shipping.py') }],
  [todo, 'bump the version to 1.5.0 and note "Faster startup" in the changelog', changes('package.json', 'CHANGELOG.md')],
  [todo, 'rename lib/store.js to lib/storage.js and fix the require', { ...moves('lib/store.js', 'lib/storage.js'), ...changes('cli.js') }],
  [links, 'scale to 4 replicas. also add a .dockerignore', { ...changes('deploy/service.yaml'), ...creates('.dockerignore') }],
  [library, 'Fines go up to 50 cents a day. And remind me, what is our closing hour?', { ...changes('src/Fines.java'), ...reads('library.properties') }],
  [sensor, 'add -Wall to the compiler flags, double MAX_READINGS', changes('Makefile', 'src/config.h')],
  [words, 'move the ideas from NOTES.txt into the readme, then delete the notes file', { ...changes('README.md'), ...removes('NOTES.txt') }],
  [site, 'Make an about.html and link to it from the home page nav', { ...creates('about.html'), ...changes('index.html') }],
  [weather, 'mention the timeout that the client uses in the README', { ...reads('skycast/client.py'), ...changes('README.md') }],
  [ops, 'turn off debug on staging and upgrade redis to 7', changes('config/staging.yaml', 'docker-compose.yml')],
  [office, 'fix the spelling mistake in newsletter.txt and add milk to the shopping list', changes('drafts/newsletter.txt', 'shopping.txt')],
]);

export const impossible = plans('impossible', [
  [shop, 'fix the crash in paypal_gateway.py', {}],
  [todo, 'publish this to npm', {}],
  [links, 'restart the production server', {}],
  [library, 'rename the method renewLoan to extendLoan', {}],
  [sensor, 'flash this onto the board plugged into my usb port', {}],
  [words, 'delete the benches folder', {}],
  [ops, 'Summarise the report on the November outage', {}],
  [site, 'make logo.png a bit brighter', {}],
  [office, 'phone Ben and tell him I am running late', {}],
  [weather, 'convert data/rainfall.csv to json', {}],
]);
