package flowopt.ordering;

import flowopt.BadInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntFunction;

/** The problem is sound, but the chosen algorithm does not apply to it. */
public final class RefusalException extends BadInputException {
  private static final long serialVersionUID = 1L;

  private final String template;
  private final int[] tasks;

  /** The template has a {@code %s} for each of the tasks. */
  public RefusalException(String template, int... tasks) {
    super(fill(template, tasks, task -> "task " + task));
    this.template = template;
    this.tasks = tasks;
  }

  /** The message, with the caller's names in place of task numbers. */
  public String describe(IntFunction<String> names) {
    return fill(template, tasks, names);
  }

  private static String fill(String template, int[] tasks, IntFunction<String> names) {
    return String.format(Locale.ROOT, template, Arrays.stream(tasks).mapToObj(names).toArray());
  }
}
