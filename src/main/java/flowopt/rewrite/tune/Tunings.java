package flowopt.rewrite.tune;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The tunings, those that can gain most first. */
public final class Tunings {
  private Tunings() {}

  /** Those that need no fact, and leave every step of the flow as it is. */
  public static List<Tuning> guards() {
    return Collections.singletonList(new FilterDatesAsText());
  }

  /** The cores bound the copies of a step that does not wait. */
  public static List<Tuning> all(int cores) {
    return Arrays.asList(
        new CacheLookup(),
        new JoinAsLookup(),
        new UnpackLookup(),
        new RemoveUnusedFields(),
        new FilterDatesAsText(),
        new NarrowBeforeSort(),
        new RunInCopies(cores));
  }
}
