import type { Files } from '../../types';
import { listing } from './listing';

const AREAS = 'accounts billing catalog delivery insights media messaging partners support warehouse'.split(' ');
const ENTITIES = 'batch channel draft entry group label note profile record schedule ticket'.split(' ');
const ROLES = 'builder exporter filter handler loader mapper reader service writer'.split(' ');

const capitalize = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

function routineModule(area: string, entity: string, role: string, limit: number): string {
  const name = `${area}${capitalize(entity)}${capitalize(role)}`;
  return `// The ${role} for each ${entity} in ${area}.
const PAGE_SIZE = ${limit};

function ${name}(rows) {
  return rows.filter((row) => row.type === '${entity}').slice(0, PAGE_SIZE);
}

module.exports = { ${name} };
`;
}

const distinctModules = () => listing`
=== README.md
# Platform

Each folder of packages/ is one area of the product.
=== package.json
{ "name": "platform", "version": "7.2.0", "private": true }
=== packages/accounts/guard/policy.js
// An account is locked after this many failed logins.
const MAX_FAILED_LOGINS = 6;

const isLocked = (failures) => failures >= MAX_FAILED_LOGINS;

module.exports = { isLocked };
=== packages/accounts/guard/rules.js
function isStrongPassword(password) {
  return password.length >= 8 && /\d/.test(password);
}

module.exports = { isStrongPassword };
=== packages/billing/bank/checks.js
function normalizeIban(iban) {
  return iban.replace(' ', '').toUpperCase();
}

module.exports = { normalizeIban };
=== packages/billing/bank/terms.js
const REFUND_WINDOW_DAYS = 21;

const canRefund = (daysSincePurchase) => daysSincePurchase <= REFUND_WINDOW_DAYS;

module.exports = { canRefund };
=== packages/delivery/route/geo.js
function estimateArrivalHours(kilometres) {
  const vanSpeed = 55;
  return kilometres / vanSpeed;
}

module.exports = { estimateArrivalHours };
=== packages/media/image/presets.js
const THUMBNAIL_WIDTH = 180;
const BANNER_WIDTH = 1200;

module.exports = { THUMBNAIL_WIDTH, BANNER_WIDTH };
=== packages/messaging/mail/texts.js
const welcome = (name) => 'Welcom aboard, ' + name + '!';
const goodbye = (name) => 'Sorry to see you go, ' + name + '.';

module.exports = { welcome, goodbye };
=== packages/warehouse/shelf/levels.js
// Stock is reordered once it falls below this level.
const REORDER_LEVEL = 15;

const needsReorder = (units) => units < REORDER_LEVEL;

module.exports = { needsReorder };
`;

/** A thousand files: 990 routine modules, and ten that goals can ask about. */
export function monorepo(): Files {
  const files: Files = {};
  let serial = 0;
  for (const area of AREAS) {
    for (const entity of ENTITIES) {
      for (const role of ROLES) {
        files[`packages/${area}/${entity}/${role}.js`] = routineModule(area, entity, role, 100 + (serial++ % 9) * 50);
      }
    }
  }
  return { ...files, ...distinctModules() };
}
