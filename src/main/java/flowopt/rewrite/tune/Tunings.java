package flowopt.rewrite.tune;

import java.util.Arrays;
import java.util.List;

/** The tunings, those that can gain most first. */
public final class Tunings {
  private Tunings() {}

  /** The cores bound the copies of a step that does not wait. */
  public static List<Tuning> all(int cores) {
    return Arrays.asList(
        new CacheLookup(),
        new ConvertLazily(false),
        new JoinAsLookup(),
        new UnpackLookup(),
        new RemoveUnusedFields(),
        new GroupInMemory(),
        new ConvertLazily(true),
        new RunInCopies(cores),
        new NarrowBeforeSort(),
        new ShortenRowSets());
  }
}
