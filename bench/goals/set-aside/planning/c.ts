import { source } from '../support';
import type { Project } from './project';

function registers(): string {
  const banks = 'TIMER UART SPI ADC PWM GPIO DMA RTC CAN USB'.split(' ');
  const fields = 'CONTROL STATUS DATA MASK DIVIDER'.split(' ');
  return banks
    .flatMap((bank) => Array.from({ length: 100 }, (_, unit) => fields.map((field) => `${bank}${unit}_${field}`)).flat())
    .map((name, index) => `#define ${name} 0x${(0x40000000 + index * 4).toString(16)}\n`)
    .join('');
}

export const cProject: Project = {
  files: () => ({
    'README.md': '# Coop door\n\nFirmware that opens a chicken coop at dawn and shuts it at dusk.\n',
    Makefile: 'CFLAGS = -O2 -Iinclude\n\ndoor.elf: $(wildcard src/*.c)\n\t$(CC) $(CFLAGS) -o $@ $^\n',
    'include/registers.h': registers(),
    'include/motor.h': 'void mv(int direction);\n',
    'include/light.h': 'int is_dark(int lux);\n',
    'include/battery.h': 'int battery_percent(int millivolts);\n',
    'src/main.c': source`
#include "light.h"
#include "motor.h"
#include "registers.h"

int main(void) {
    int was_dark = 0;
    for (;;) {
        int dark = is_dark(*(volatile int *)ADC0_DATA);
        if (dark != was_dark) mv(dark ? -1 : 1);
        was_dark = dark;
    }
}
`,
    'src/motor.c': source`
#include "motor.h"
#include "registers.h"

void mv(int direction) {
    for (int step = 0; step < 3200; step++) *(volatile int *)PWM0_DATA = direction;
}
`,
    'src/light.c': '#include "light.h"\n\n#define DUSK_LUX 35\n\nint is_dark(int lux) {\n    return lux < DUSK_LUX;\n}\n',
    'src/battery.c': '#include "battery.h"\n\nint battery_percent(int millivolts) {\n    return (millivolts - 3000) / 12;\n}\n',
    'scripts/flash.sh': '#!/bin/sh\nset -e\nmake\nflashtool --port /dev/ttyUSB0 door.elf\n',
    'tools/calibrate.rs': source`
fn main() {
    let samples: Vec<u32> = std::env::args().skip(1).map(|text| text.parse().unwrap()).collect();
    println!("mean {}", samples.iter().sum::<u32>() / samples.len() as u32);
}
`,
    'notes/winter-trial.txt': 'The door froze shut twice. The battery lasted nine days.\n',
    'notes/summer-trial.txt': 'A thunderstorm shut the door at noon. The battery lasted five weeks.\n',
    'src/motor.c.bak': 'void step(void) {}\n',
    'src/light.c.bak': 'int dark(void) { return 0; }\n',
  }),
  goals: [
    { kind: 'fix', text: 'battery shows 108% right after charging, cap it at 100', change: ['src/battery.c'] },
    { kind: 'large-file', text: 'SPI42_DIVIDER has the wrong address, the datasheet says 0x4000f0a0', change: ['include/registers.h'] },
    { kind: 'large-file', text: 'please define UART7_PARITY as 0x4000f100, alongside the other UART7 ones', change: ['include/registers.h'] },
    { kind: 'extend', text: 'let me pass the serial port to the flashing script as an argument', change: ['scripts/flash.sh'] },
    { kind: 'extend', text: 'the rust calibration thing should print the max too', change: ['tools/calibrate.rs'] },
    { kind: 'question', text: 'below what lux does it count as night', read: ['src/light.c'] },
    { kind: 'many-files', text: 'Rename the mv function to move_door, would you?', change: ['include/motor.h', 'src/motor.c', 'src/main.c'] },
    { kind: 'move-delete', text: 'borra los .bak', remove: ['src/motor.c.bak', 'src/light.c.bak'] },
    {
      kind: 'summary',
      text: 'boil the two trial notes down into FINDINGS.md',
      read: ['notes/winter-trial.txt', 'notes/summer-trial.txt'],
      create: ['**/FINDINGS.md'],
    },
    { kind: 'create', text: 'I want a scripts/size.sh that prints how big door.elf is', create: ['scripts/size.sh'] },
  ],
};
