package flowopt.analysis;

import flowopt.BadInputException;
import flowopt.ktr.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A fact asserted about one step. */
public final class Assertion {
  private final String step;
  private final AssertedFact fact;
  private final List<String> fields;

  public Assertion(String step, AssertedFact fact) {
    this(step, fact, Collections.emptyList());
  }

  public Assertion(String step, AssertedFact fact, List<String> fields) {
    this.step = step;
    this.fact = fact;
    this.fields = Collections.unmodifiableList(new ArrayList<>(fields));
  }

  /** Reads {@code never-fails} or {@code reads:id,name}. */
  public static Assertion parse(String step, String text) {
    String[] parts = text.split(":", 2);
    AssertedFact fact =
        AssertedFact.withId(parts[0].trim())
            .filter(known -> known.takesFields() == (parts.length == 2))
            .orElseThrow(
                () ->
                    new BadInputException(
                        Names.quote(text)
                            + " is not a fact that "
                            + Names.quote(step)
                            + " can have; use one of "
                            + AssertedFact.offered().stream()
                                .map(f -> f.id() + (f.takesFields() ? ":FIELD,..." : ""))
                                .collect(Collectors.joining(", "))));
    return new Assertion(step, fact, split(parts.length == 2 ? parts[1] : ""));
  }

  static List<String> split(String list) {
    return Arrays.stream(list.split(","))
        .map(String::trim)
        .filter(item -> !item.isEmpty())
        .collect(Collectors.toList());
  }

  public String step() {
    return step;
  }

  public AssertedFact fact() {
    return fact;
  }

  public List<String> fields() {
    return fields;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Assertion && toString().equals(other.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** As {@code --assume} takes it. */
  @Override
  public String toString() {
    return step + "=" + fact.id() + (fact.takesFields() ? ":" + String.join(",", fields) : "");
  }
}
