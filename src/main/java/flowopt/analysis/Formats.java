package flowopt.analysis;

import flowopt.ktr.Element;
import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.steps.Column;
import flowopt.steps.Schema;
import flowopt.steps.StepFacts;
import flowopt.steps.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Whether two streams have the same masks, lengths and trim types. These are not tracked, so the
 * proof is that like steps made them from like inputs.
 */
public final class Formats {
  /** Settings that say where a step stands or which rows it gets, and nothing of its fields. */
  private static final Set<String> NO_FORMAT =
      new HashSet<>(
          Arrays.asList(
              "name",
              "description",
              "distribute",
              "gui",
              "attributes",
              "from",
              "data",
              "filename",
              "file",
              "limit"));

  private static final int MAX_DEPTH = 100;

  private final Analysis analysis;
  private final Map<List<Value>, Boolean> known = new HashMap<>();

  private Formats(Analysis analysis) {
    this.analysis = analysis;
  }

  public static boolean same(Analysis analysis, Schema a, Schema b) {
    return !a.isOpen() && !b.isOpen() && new Formats(analysis).same(a.columns(), b.columns(), 0);
  }

  /** Whether the named column has one format in all the streams that list it. */
  static boolean same(Analysis analysis, List<Schema> streams, String name) {
    List<Column> columns = new ArrayList<>();
    streams.forEach(stream -> stream.find(name).ifPresent(columns::add));
    return columns.isEmpty()
        || new Formats(analysis)
            .same(Collections.nCopies(columns.size(), columns.get(0)), columns, 0);
  }

  private boolean same(List<Column> a, List<Column> b, int depth) {
    boolean same = a.size() == b.size() && depth < MAX_DEPTH;
    for (int i = 0; same && i < a.size(); i++) {
      List<Value> pair = Arrays.asList(a.get(i).value(), b.get(i).value());
      Boolean answer = known.get(pair);
      same = answer == null ? same(pair.get(0), pair.get(1), depth) : answer;
      known.put(pair, same);
    }
    return same;
  }

  private boolean same(Value a, Value b, int depth) {
    Optional<Step> one = analysis.flow().find(a.stepKey());
    Optional<Step> two = analysis.flow().find(b.stepKey());
    if (a.equals(b) || !one.isPresent() || !two.isPresent()) {
      return a.equals(b);
    }
    return a.fieldKey().equals(b.fieldKey())
        && analysis.facts(one.get()).isUnderstood()
        && !analysis.facts(one.get()).rebuildsRow()
        && settings(one.get()).equals(settings(two.get()))
        && same(sources(one.get()), sources(two.get()), depth + 1);
  }

  /** The columns from which a step can take a format. */
  private List<Column> sources(Step step) {
    StepFacts facts = analysis.facts(step);
    List<Column> columns = new ArrayList<>(facts.input().columns());
    columns.removeIf(column -> !facts.mentioned().contains(column.value()));
    for (Hop hop : analysis.flow().inputs(step)) {
      if (analysis.isInfoHop(hop)) {
        columns.addAll(analysis.stream(hop).schema().columns());
      }
    }
    return columns;
  }

  private static List<String> settings(Step step) {
    List<String> settings = new ArrayList<>();
    for (Element setting : step.xml().children()) {
      if (!NO_FORMAT.contains(Names.key(setting.tag()))) {
        settings.add(setting.copy().toString());
      }
    }
    return settings;
  }
}
