package flowopt.profile.cost;

import flowopt.profile.JointCounts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The selectivity of a test among the rows that passed others, from joint counts on a sample. */
final class Correlations {
  /** Below this many sample rows a conditional share is mostly chance. */
  private static final int ENOUGH_ROWS = 30;

  private final List<JointCounts> tables;
  private final Map<String, int[]> tableAndBit = new HashMap<>();

  Correlations(List<JointCounts> tables) {
    this.tables = tables;
    for (int table = 0; table < tables.size(); table++) {
      List<String> tests = tables.get(table).tests();
      for (int bit = 0; bit < tests.size(); bit++) {
        tableAndBit.put(tests.get(bit), new int[] {table, bit});
      }
    }
  }

  boolean covers(Test test) {
    return tableAndBit.containsKey(test.label());
  }

  Load after(Test test, Load load) {
    int[] place = tableAndBit.get(test.label());
    double nanos = load.nanos() + load.rows() * test.nanos();
    if (place == null) {
      return new Load(load.rows() * test.selectivity(), load.passed(), nanos);
    }
    long bit = 1L << place[1];
    long before = load.passed().mask(place[0]);
    double reach = count(place[0], before);
    double all = count(place[0], 0);
    double alone = all == 0 ? test.selectivity() : count(place[0], bit) / all;
    double share = reach < ENOUGH_ROWS ? alone : count(place[0], before | bit) / reach;
    return new Load(load.rows() * share, load.passed().with(place[0], bit), nanos);
  }

  private double count(int table, long mask) {
    double rows = 0;
    for (Map.Entry<Long, Long> cell : tables.get(table).rowsByPassMask().entrySet()) {
      rows += (cell.getKey() & mask) == mask ? cell.getValue() : 0;
    }
    return rows;
  }
}
