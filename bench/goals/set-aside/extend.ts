import assert from 'node:assert/strict';
import type { Files, Goal } from '../types';
import { lines, python, replaced, shell, source } from './support';

const lockers: Files = {
  'README.md': '# Lockers\n\nKeeps track of the lockers at the pool.\n',
  'src/Main.java': source`
public class Main {
    public static void main(String[] args) {
        LockerBank bank = new LockerBank(20);
        bank.take(4);
        System.out.println(bank.isTaken(4));
    }
}
`,
  'src/LockerBank.java': source`
public class LockerBank {
    private final boolean[] taken;

    public LockerBank(int size) {
        taken = new boolean[size];
    }

    public void take(int number) {
        taken[number] = true;
    }

    public void release(int number) {
        taken[number] = false;
    }

    public boolean isTaken(int number) {
        return taken[number];
    }
}
`,
};

const lockerProbe = source`
public class Probe {
    public static void main(String[] args) {
        LockerBank bank = new LockerBank(5);
        System.out.println(bank.freeCount());
        bank.take(0); bank.take(4); bank.take(4); bank.take(2); bank.release(2);
        System.out.println(bank.freeCount() + " " + bank.isTaken(4) + " " + bank.isTaken(2));
    }
}
`;

const reminder: Files = {
  'Cargo.toml': '[package]\nname = "remind"\nversion = "0.2.0"\nedition = "2021"\n',
  '.gitignore': 'target\n',
  'src/main.rs': source`
mod span;

fn main() {
    for argument in std::env::args().skip(1) {
        match span::to_seconds(&argument) {
            Some(seconds) => println!("{}", seconds),
            None => println!("invalid"),
        }
    }
}
`,
  'src/span.rs': source`
pub fn to_seconds(text: &str) -> Option<u64> {
    let unit = text.chars().last()?;
    let amount: u64 = text[..text.len() - unit.len_utf8()].parse().ok()?;
    let factor = match unit {
        's' => 1,
        'm' => 60,
        'h' => 3600,
        _ => return None,
    };
    Some(amount * factor)
}
`,
};

const till: Files = {
  'kasse.ini': source`
; Einstellungen der Kasse
[anzeige]
sprache = de
helligkeit = 80

[drucker]
anschluss = COM3
breite = 58

[waage]
anschluss = COM4
einheit = g
`.replaceAll('\n', '\r\n'),
  'LIESMICH.txt': 'Nach jeder Änderung die Kasse neu starten.\n',
  'artikel.csv': 'nummer;name;preis\n1;Brezel;0,90\n2;Roggenbrot;3,80\n',
};

export const extendGoals: Goal[] = [
  {
    id: 's-extend-1',
    kind: 'extend',
    text: 'LockerBank should have a freeCount() that tells me how many lockers are still available',
    files: () => ({ ...lockers }),
    mayChange: ['src/LockerBank.java'],
    check(outcome) {
      const script = 'printf %s "$1" > Probe.java; javac -d probe src/*.java Probe.java; java -cp probe Probe';
      assert.deepEqual(lines(outcome.run('bash', '-ec', script, 'probe', lockerProbe)), ['5', '3 true false']);
    },
    solution: {
      files: replaced(
        lockers,
        ['src/LockerBank.java'],
        '    public boolean isTaken',
        source`
    public int freeCount() {
        int free = 0;
        for (boolean used : taken) if (!used) free++;
        return free;
    }

    public boolean isTaken`,
      ),
    },
  },
  {
    id: 's-extend-2',
    kind: 'extend',
    text: 'I wish I could also give it days and weeks, like 3d or 2w. Right now only seconds, minutes and hours work',
    files: () => ({ ...reminder }),
    mayChange: ['src/span.rs'],
    check(outcome) {
      const output = shell(outcome, 'rustc --edition 2021 -o probe src/main.rs; ./probe 3d 2w 5s 2m 1h 4x');
      assert.deepEqual(lines(output), ['259200', '1209600', '5', '120', '3600', 'invalid']);
    },
    solution: {
      files: replaced(reminder, ['src/span.rs'], '3600,\n', "3600,\n        'd' => 86400,\n        'w' => 604800,\n"),
    },
  },
  {
    id: 's-extend-3',
    kind: 'extend',
    text: 'Bitte beim Drucker noch die Einstellung kopien = 2 ergänzen',
    files: () => ({ ...till }),
    mayChange: ['kasse.ini'],
    check(outcome) {
      const probe = source`
import configparser, json
ini = configparser.ConfigParser()
ini.read("kasse.ini")
print(json.dumps({name: dict(ini[name]) for name in ini.sections()}))
`;
      assert.deepEqual(JSON.parse(python(outcome, probe)), {
        anzeige: { sprache: 'de', helligkeit: '80' },
        drucker: { anschluss: 'COM3', breite: '58', kopien: '2' },
        waage: { anschluss: 'COM4', einheit: 'g' },
      });
      assert.match(outcome.read('kasse.ini'), /; Einstellungen der Kasse/);
      assert.doesNotMatch(outcome.read('kasse.ini'), /(?<!\r)\n/, 'the line ends changed');
    },
    solution: { files: replaced(till, ['kasse.ini'], 'breite = 58\r\n', 'breite = 58\r\nkopien = 2\r\n') },
  },
];
