import { library, links, monorepo, office, ops, sensor, shop, site, todo, weather, words } from '../projects';
import { fleet, registers, tariffs, validators } from '../projects/large-files';
import { changes, creates, derives, plans, reads } from './plan';

export const create = plans('create', [
  [shop, 'add a .gitignore for python', creates('.gitignore')],
  [shop, 'Could you write tests for the cart in tests/test_cart.py?', derives('tests/test_cart.py', 'shop/cart.py')],
  [todo, 'new module lib/ids.js that exports a function returning a random 8 character id', creates('lib/ids.js')],
  [todo, 'we need an MIT license file', creates('LICENSE*')],
  [links, 'write go unit tests for validURL', derives('*_test.go', 'validate.go')],
  [library, 'Create a Magazine class with a title and an issue number, next to the other classes', creates('src/Magazine.java')],
  [sensor, 'i want a standalone python script that prints 10 random temperatures', creates('**/*.py')],
  [words, 'CONTRIBUTING.md pls, just say to run cargo fmt and cargo test before a PR', creates('CONTRIBUTING.md')],
  [ops, 'make a new shell script in scripts that prints the hostname and uptime', creates('scripts/*.sh')],
  [site, 'Crea una página 404.html que diga que la página no existe', creates('404.html')],
  [office, 'Draft a short thank-you letter to our cleaners and save it in drafts', creates('drafts/*')],
  [weather, 'theres no Dockerfile yet, write one', creates('Dockerfile')],
]);

export const fix = plans('fix', [
  [shop, 'The SUMMER coupon takes off 25 euros instead of 25 percent!!', changes('shop/coupons.py')],
  [shop, 'an order of exactly 50 should ship free but gets charged', changes('shop/shipping.py')],
  [shop, 'stock goes negative when you reserve more than we have, it should raise instead', changes('shop/inventory.py')],
  [todo, 'priority 10 gets sorted before priority 2, thats wrong', changes('lib/sort.js')],
  [todo, 'dates come out one month too early', changes('lib/dates.js')],
  [todo, 'fix serach.js so it ignores case', changes('lib/search.js')],
  [links, 'why on earth are https links not valid. fix it', changes('validate.go')],
  [library, 'People who return a book early get a negative fine. Should be zero.', changes('src/Fines.java')],
  [library, 'find() returns null even though a book with that title was added', changes('src/Catalog.java')],
  [sensor, 'the average ignores the first reading', changes('src/stats.c')],
  [sensor, 'Die Umrechnung in Fahrenheit stimmt nicht, 100 Grad ergibt 132. Bitte beheben.', changes('src/convert.c')],
  [words, 'splitting text with double spaces gives empty words, please fix', changes('src/tokens.rs')],
  [ops, 'backups fail when the file name has a space in it', changes('scripts/backup.sh')],
  [site, 'the Contact link on the home page points to the wrong address', changes('index.html')],
  [site, 'isValidEmail accepts anything, it should at least require an @', changes('js/form.js')],
  [weather, 'cached forecasts never expire', changes('skycast/cache.py')],
  [weather, "KeyError: 'wind' in parse_report. default it to 0", changes('skycast/parser.py')],
  [words, 'builds are stuck because the ubuntu-20.04 runner was retired', changes('.github/workflows/ci.yml')],
]);

export const extend = plans('extend', [
  [shop, 'I wish the Cart had a method to remove an item', changes('shop/cart.py')],
  [shop, 'new coupon WINTER, 15 percent', changes('shop/coupons.py')],
  [todo, 'add a "count" command next to list and find that prints how many tasks there are', changes('cli.js')],
  [todo, 'git should ignore log files too', changes('.gitignore')],
  [links, 'Store needs a Delete method', changes('store.go')],
  [links, 'add a make target for running the tests', changes('Makefile')],
  [library, 'give Book a getter for the year', changes('src/Book.java')],
  [sensor, 'add a to_kelvin function beside to_fahrenheit, and declare it in the header', changes('src/convert.c', 'src/convert.h')],
  [words, '"and" and "or" should be stopwords as well', changes('src/stopwords.rs')],
  [words, 'have CI run cargo clippy after the tests', changes('.github/workflows/ci.yml')],
  [ops, 'add a postgres 16 service to the compose file', changes('docker-compose.yml')],
  [site, 'Ajoute une baguette à 2.80 au menu', changes('menu.html')],
  [office, 'Please add Eli (eli@example.com, Turin) to my contacts', changes('contacts.csv')],
  [weather, 'document what ms_to_kmh does with a docstring', changes('skycast/units.py')],
]);

export const largeFile = plans('large-file', [
  [tariffs, 'insurance premium goes up to 3%', changes('tariffs.py')],
  [tariffs, 'what is the base price for zone 731?', reads('tariffs.py')],
  [validators, 'checkField88 should allow 200 characters', changes('validators.js')],
  [validators, 'the year 2000 was a leap year but we say it wasnt', changes('validators.js')],
  [fleet, 'node-412 has 64 GB now', changes('hosts.yaml')],
  [registers, 'Please set the offset of channel 90 to zero.', changes('channels.c')],
]);

export const largeTree = plans('large-tree', [
  [monorepo, 'lock accounts after 3 failed logins', changes('packages/accounts/guard/policy.js')],
  [monorepo, 'a strong password should need 12 characters', changes('packages/accounts/guard/rules.js')],
  [monorepo, 'normalizeIban only strips the first space', changes('packages/billing/bank/checks.js')],
  [monorepo, 'How long do customers have to get a refund?', reads('packages/billing/bank/terms.js')],
  [monorepo, 'what van speed do we assume for arrival estimates', reads('packages/delivery/route/geo.js')],
  [monorepo, 'thumbnails are too small, make them 240 wide', changes('packages/media/image/presets.js')],
  [monorepo, 'a customer says our email reads "Welcom aboard"', changes('packages/messaging/mail/texts.js')],
  [monorepo, 'at what stock level do we reorder?', reads('packages/warehouse/shelf/levels.js')],
  [monorepo, 'supportTicketExporter should return at most 25 rows', changes('packages/support/ticket/exporter.js')],
  [monorepo, 'set the page size of the catalog label loader to 40', changes('packages/catalog/label/loader.js')],
  [monorepo, 'explain partnersScheduleMapper to me', reads('packages/partners/schedule/mapper.js')],
]);

export const manyFiles = plans('many-files', [
  [shop, 'rename calc_tax to vat_for everywhere', changes('shop/tax.py', 'shop/receipt.py', 'tests/test_tax.py')],
  [todo, 'loadTasks should be called readTasks', changes('lib/store.js', 'cli.js')],
  [links, 'mkCode is an ugly name, call it newCode', changes('codes.go', 'store.go')],
  [library, 'Rename getTitle() to title() and update the callers.', changes('src/Book.java', 'src/Catalog.java')],
  [sensor, 'rename the function average to mean_of', changes('src/stats.c', 'src/stats.h', 'src/main.c')],
  [ops, 'db-old.internal is now db1.internal, update it wherever it appears', changes('config/staging.yaml', 'config/production.yaml', 'config/worker.ini')],
  [ops, 'switch the shebang of all scripts to /usr/bin/env bash', changes('scripts/backup.sh', 'scripts/disk_alert.sh', 'scripts/rotate.sh')],
  [site, 'the footers still say 2023, make it 2025', changes('index.html', 'menu.html', 'contact.html')],
  [site, 'add a viewport meta tag to every page', changes('index.html', 'menu.html', 'contact.html')],
  [weather, 'get rid of the DEBUG prints', changes('skycast/display.py', 'skycast/alerts.py')],
  [office, 'Put the line "Last reviewed: May 2025" at the bottom of each policy', changes('policies/holidays.md', 'policies/remote-work.md', 'policies/travel.md')],
]);
