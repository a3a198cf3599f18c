package flowopt.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.ktr.Variables;
import flowopt.steps.catalog.Catalog;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One step among given columns, for the tests of declarations. Columns are written as {@code
 * "id:Integer name:String:lazy"}; {@code "..."} is an open schema.
 */
public final class Described implements Surroundings {
  private final Flow flow;
  private final Map<String, Schema> inputs = new LinkedHashMap<>();
  private final Map<String, String> parameters = new HashMap<>();
  private final Set<String> steps = new HashSet<>();
  private final Set<String> filled = new HashSet<>();
  private List<Column> observed;

  private Described(String type, String settings) {
    String xml =
        "<transformation><step><name>step</name><type>%s</type>%s</step></transformation>"
            .formatted(type, settings);
    flow = Flow.parse("test.ktr", xml.getBytes(UTF_8));
  }

  public static Described step(String type, String settings) {
    return new Described(type, settings);
  }

  /** The facts of a step with one input. */
  public static StepFacts facts(String type, String columns, String settings) {
    return step(type, settings).input("in", columns).facts();
  }

  public StepFacts facts() {
    var step = flow.step("step");
    return Declaration.describe(step, Catalog.typeOf(step.type()), this);
  }

  public Described input(String stepName, String columns) {
    inputs.put(Names.key(stepName), schema(stepName, columns));
    return neighbour(stepName);
  }

  /** An input that has rows in every run. */
  public Described filledInput(String stepName, String columns) {
    filled.add(Names.key(stepName));
    return input(stepName, columns);
  }

  /** Whether the step can throw even if every lazily converted value is valid. */
  public static boolean throwsOnCleanValues(StepFacts facts) {
    return facts.allParts().stream().anyMatch(part -> part.throwReason != null);
  }

  @Override
  public boolean hasRows(String inputKey) {
    return filled.contains(inputKey);
  }

  public Described neighbour(String stepName) {
    steps.add(Names.key(stepName));
    return this;
  }

  public Described parameter(String name, String value) {
    parameters.put(name, value);
    return this;
  }

  public Described observed(String columns) {
    observed = schema("step", columns).columns();
    return this;
  }

  public static Schema schema(String stepName, String columns) {
    if (columns.equals("...")) {
      return Schema.open(stepName, Shape.of(FieldType.UNKNOWN));
    }
    List<Column> list = new ArrayList<>();
    for (String column : columns.isBlank() ? new String[0] : columns.trim().split("\\s+")) {
      String[] parts = column.split(":");
      Shape shape = Shape.of(parts[1]);
      for (int i = 2; i < parts.length; i++) {
        shape =
            parts[i].matches("left|right|both")
                ? shape.trimmed(parts[i])
                : shape.with(Shape.Trait.valueOf(parts[i].toUpperCase(Locale.ROOT)));
      }
      list.add(new Column(parts[0], shape.madeBy("alike"), new Value(stepName, parts[0])));
    }
    return Schema.of(list);
  }

  public static List<String> readNames(StepFacts facts) {
    return facts.reads().stream().map(read -> read.column().name()).distinct().toList();
  }

  /** The output as {@code "id:Integer name:String"}. */
  public static String outputOf(StepFacts facts) {
    List<String> parts = new ArrayList<>(facts.output().isOpen() ? List.of("...") : List.of());
    facts.output().columns().forEach(c -> parts.add(c.name() + ":" + c.type().label()));
    return String.join(" ", parts);
  }

  @Override
  public Map<String, Schema> inputs() {
    return inputs;
  }

  @Override
  public Variables variables() {
    return new Variables(flow, parameters);
  }

  @Override
  public Optional<List<Column>> observedColumns() {
    return Optional.ofNullable(observed);
  }

  @Override
  public boolean hasStep(String name) {
    return steps.contains(Names.key(name));
  }

  /** Why the step is not understood; empty if it is. */
  public static Optional<String> notUnderstood(StepFacts facts) {
    return facts.isUnderstood() ? Optional.empty() : facts.fixedReason();
  }
}
