import type { Files } from '../../types';

const range = (length: number) => Array.from({ length }, (_, index) => index + 1);

/** Joins numbered blocks, with each special block placed after the block of its number. */
function blocks(count: number, block: (serial: number) => string, special: Record<number, string>): string {
  return range(count)
    .map((serial) => block(serial) + (special[serial] ?? ''))
    .join('');
}

/** A 5,000-line Python module. Its bug: the late fee has no cap. */
export const tariffs = (): Files => ({
  'README.md': '# Parcel tariffs\n\nPrices for each delivery zone.\n',
  'quote.py': 'import tariffs\n\nprint(tariffs.zone_12_price(3))\n',
  'tariffs.py': blocks(
    1000,
    (zone) => `def zone_${zone}_price(weight):\n    base = ${(zone % 17) + 3}\n    return base + weight * ${(zone % 5) + 1}\n\n\n`,
    {
      388: 'def late_fee(days):\n    return days * 2\n\n\n',
      803: 'def insurance_premium(value):\n    return round(value * 0.02, 2)\n\n\n',
    },
  ),
});

/** A 5,000-line JavaScript module. Its bug: no century is a leap year. */
export const validators = (): Files => ({
  'package.json': '{ "name": "form-checks", "version": "3.1.0", "main": "validators.js" }\n',
  'README.md': '# Form checks\n\nOne check for each field of the claim form.\n',
  'validators.js': blocks(
    1000,
    (field) =>
      `exports.checkField${field} = function (value) {\n  const limit = ${(field % 40) + 10};\n  return value.length <= limit;\n};\n\n`,
    { 641: 'exports.isLeapYear = function (year) {\n  return year % 4 === 0 && year % 100 !== 0;\n};\n\n' },
  ),
});

/** A 5,000-line YAML file. */
export const fleet = (): Files => ({
  'README.md': '# Fleet\n\nThe machines that we run.\n',
  'deploy.sh': '#!/bin/bash\necho "deploying to $1"\n',
  'hosts.yaml': blocks(
    1000,
    (host) => `node-${host}:\n  rack: r${host % 24}\n  cores: ${4 << (host % 3)}\n  memory_gb: 32\n  enabled: true\n`,
    {},
  ),
});

/** A 5,000-line C file. */
export const registers = (): Files => ({
  'README.md': '# Controller\n\nScaling for each input channel.\n',
  'Makefile': 'channels.o: channels.c\n\tgcc -c channels.c\n',
  'channels.c': blocks(
    1000,
    (channel) => `int scale_channel_${channel}(int raw) {\n    int offset = ${channel % 13};\n    return raw * 2 + offset;\n}\n\n`,
    { 527: 'int clamp_percent(int value) {\n    if (value > 100) return 100;\n    return value;\n}\n\n' },
  ),
});
