import type { Files } from '../../types';
import { source } from '../support';
import type { Project } from './project';

const SERVICES = 'baggage boarding cargo catering cleaning crew customs deicing fuel gates hangars lounges parking radar retail runways shuttles signage towing weather'.split(' ');
const LAYERS = 'api jobs models reports views'.split(' ');
const NOUNS = 'alerts audit capacity costs history requests schedule shifts status suppliers'.split(' ');
const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

const ADDITIONS: Files = {
  'services/baggage/models/costs.js': 'export const excessWeightFee = (kilos) => (kilos - 23) * 12;\n',
  'services/fuel/models/capacity.js': 'export const litresToTonnes = (litres) => litres * 0.0008;\n',
  'services/fuel/reports/history.js': "import { litresToTonnes } from '../models/capacity.js';\n\nexport const burned = (litres) => litresToTonnes(litres) + ' t';\n",
  'services/cargo/jobs/capacity.js': "import { litresToTonnes } from '../../fuel/models/capacity.js';\n\nexport const payload = (limit, litres) => limit - litresToTonnes(litres);\n",
  'services/signage/views/status.js': "export const closingBanner = (gate) => 'Gate ' + gate + ' is closeing';\n",
  'services/towing/jobs/alerts.js': 'const MAX_CROSSWIND_KNOTS = 38;\n\nexport const mayTow = (knots) => knots <= MAX_CROSSWIND_KNOTS;\n',
  'services/crew/api/shifts.js': "export function assertRested(hours) {\n  if (hours < 11) throw new Error('ERR_REST_PERIOD');\n}\n",
  'services/lounges/api/requests.js': "export const isEligibleTier = (tier) => ['gold', 'platinum'].includes(tier);\n",
};

function airport(): Files {
  const files: Files = {};
  for (const service of SERVICES) {
    for (const layer of LAYERS) {
      for (const noun of NOUNS) {
        const path = `services/${service}/${layer}/${noun}.js`;
        const common = source`
const PAGE_SIZE = ${10 + service.length * noun.length};

export function ${service}${capital(noun)}${capital(layer)}(rows) {
  return rows.filter((row) => row.service === '${service}').slice(0, PAGE_SIZE);
}
`;
        files[path] = [ADDITIONS[path], common].filter(Boolean).join('\n');
      }
    }
  }
  files['package.json'] = '{\n  "name": "airside",\n  "type": "module"\n}\n';
  files['services/radar/jobs/crash-dump.tmp'] = 'worker 3 stopped\n';
  return files;
}

export const treeProject: Project = {
  files: airport,
  goals: [
    { kind: 'large-tree', text: 'excessWeightFee goes negative for light bags, should be 0', change: ['services/baggage/models/costs.js'] },
    { kind: 'large-tree', text: 'The screens say "Gate B4 is closeing". Please fix the spelling.', change: ['services/signage/views/status.js'] },
    { kind: 'large-tree', text: 'what triggers ERR_REST_PERIOD?', read: ['services/crew/api/shifts.js'] },
    { kind: 'large-tree', text: 'lower the crosswind limit to 32 knots', change: ['services/towing/jobs/alerts.js'] },
    { kind: 'large-tree', text: 'silver members should be eligible for the lounge too, same as gold and platinum', change: ['services/lounges/api/requests.js'] },
    { kind: 'large-tree', text: 'set the page size of the catering suppliers report to 200', change: ['services/catering/reports/suppliers.js'] },
    { kind: 'large-tree', text: 'what does deicingScheduelJobs return', read: ['services/deicing/jobs/schedule.js'] },
    {
      kind: 'many-files',
      text: 'rename litresToTonnes to fuelMass, callers too',
      change: ['services/fuel/models/capacity.js', 'services/fuel/reports/history.js', 'services/cargo/jobs/capacity.js'],
    },
    { kind: 'move-delete', text: 'somebody committed a crash dump somewhere in here, delete it', remove: ['services/radar/jobs/crash-dump.tmp'] },
    { kind: 'impossible', text: 'fix the off by one in parseBoardingPassBarcode' },
  ],
};
