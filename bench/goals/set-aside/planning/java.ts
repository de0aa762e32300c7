import { source } from '../support';
import type { Project } from './project';

const MAIN = 'src/main/java/league';
const RESOURCES = 'src/main/resources';

export const javaProject: Project = {
  files: () => ({
    'README.md': '# Sunday league\n\nKeeps the table of an amateur football league.\n',
    'build.gradle': "plugins { id 'java' }\n\nrepositories { mavenCentral() }\n\ndependencies {\n    testImplementation 'junit:junit:4.12'\n}\n",
    [`${MAIN}/Match.java`]: source`
package league;

public record Match(String home, String away, int homeGoals, int awayGoals) {
    public boolean isDraw() {
        return homeGoals == awayGoals;
    }
}
`,
    [`${MAIN}/Points.java`]: source`
package league;

public class Points {
    public static int calc(int scored, int conceded) {
        if (scored > conceded) return 2;
        return scored == conceded ? 1 : 0;
    }
}
`,
    [`${MAIN}/Standings.java`]: source`
package league;

import java.util.*;

public class Standings {
    private final Map<String, Integer> totals = new HashMap<>();

    public void add(Match match) {
        totals.merge(match.home(), Points.calc(match.homeGoals(), match.awayGoals()), Integer::sum);
        totals.merge(match.away(), Points.calc(match.awayGoals(), match.homeGoals()), Integer::sum);
    }

    public List<String> ranking() {
        return totals.keySet().stream().sorted(Comparator.comparing(totals::get)).toList();
    }
}
`,
    [`${MAIN}/Discipline.java`]: source`
package league;

public class Discipline {
    public static int matchesBanned(int yellowCards, int redCards) {
        return yellowCards / 5 + redCards * 2;
    }
}
`,
    [`${MAIN}/ResultParser.java`]: source`
package league;

public class ResultParser {
    public static Match parse(String line) {
        String[] cells = line.split(",");
        return new Match(cells[0], cells[1], Integer.parseInt(cells[2]), Integer.parseInt(cells[3]));
    }
}
`,
    [`${MAIN}/FaxExporter.java`]: source`
package league;

@Deprecated
class FaxExporter {
    String cover(String club) {
        return "FAX TO " + club;
    }
}
`,
    [`${RESOURCES}/league.properties`]: 'season=2024\nkickoff=10:30\npitch=Riverside\n',
    'results/round1.csv': 'Otters,Badgers,2,1\nHerons,Foxes,0,0\n',
    'results/round2.csv': 'Badgers,Herons,3,3\nFoxes,Otters,1,4\n',
  }),
  goals: [
    { kind: 'fix', text: 'the ranking is upside down!! worst team is on top', change: [`${MAIN}/Standings.java`] },
    {
      kind: 'fix',
      text: 'NumberFormatException: For input string: " 2" when a result line has spaces after the commas. Make the code cope with it',
      change: [`${MAIN}/ResultParser.java`],
    },
    { kind: 'extend', text: 'give Match a totalGoals() method', change: [`${MAIN}/Match.java`] },
    { kind: 'question', text: 'How many yellows until a player has to sit out a game?', read: [`${MAIN}/Discipline.java`] },
    { kind: 'create', text: 'new record Referee with a name and a phone number, same package as the rest', create: [`${MAIN}/Referee.java`] },
    { kind: 'many-files', text: 'Points.calc -> Points.forScore', change: [`${MAIN}/Points.java`, `${MAIN}/Standings.java`] },
    { kind: 'move-delete', text: 'Supprime la classe dépréciée, plus personne ne s’en sert', remove: [`${MAIN}/FaxExporter.java`] },
    {
      kind: 'data',
      text: 'combine the results of both rounds into results/season.csv, leave the originals',
      read: ['results/round1.csv', 'results/round2.csv'],
      create: ['results/season.csv'],
    },
    {
      kind: 'mixture',
      text: 'Two things from the AGM: a win is worth 3 points now, and kickoff moves to 11:00.',
      change: [`${MAIN}/Points.java`, `${RESOURCES}/league.properties`],
    },
    { kind: 'impossible', text: 'who scored the goals for the Otters in round 7?' },
  ],
};
