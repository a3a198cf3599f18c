package flowopt.profile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How the rows of one sample fare under several tests at once. */
public final class JointCounts {
  private final List<String> tests;
  private final Map<Long, Long> rowsByPassMask;

  public JointCounts(List<String> tests, Map<Long, Long> rowsByPassMask) {
    this.tests = Collections.unmodifiableList(new ArrayList<>(tests));
    this.rowsByPassMask = Collections.unmodifiableMap(new TreeMap<>(rowsByPassMask));
  }

  /** Labels, which are stored in the profile and so must hold no values. */
  public List<String> tests() {
    return tests;
  }

  /** Bit i of a key is set for the rows that pass test i. */
  public Map<Long, Long> rowsByPassMask() {
    return rowsByPassMask;
  }
}
