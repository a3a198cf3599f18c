package flowopt.rewrite.remove;

import flowopt.rewrite.Rule;
import java.util.Arrays;
import java.util.List;

/** The rules of this package. Each removes a step. */
public final class Removals {
  private Removals() {}

  public static List<Rule> rules() {
    return Arrays.asList(new RemoveDeadStep(), new RemoveNeedlessSort(), new FuseFilters());
  }
}
