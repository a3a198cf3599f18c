package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Fact;
import flowopt.analysis.Formats;
import flowopt.analysis.Hold;
import flowopt.analysis.Topology;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Read;
import flowopt.steps.Schema;
import flowopt.steps.Shape;
import flowopt.steps.StepFacts;
import flowopt.steps.target.TextFile;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Turns a file input's lazy conversion on or off. Lazily, a value is converted only if a step reads
 * it, but then by every such step.
 */
final class ConvertLazily extends Tuning {
  /** Which way it turns, and for which sources. */
  enum Switch {
    ON("lazy conversion"),
    OFF("lazy conversion off"),
    /** A looked-up value is otherwise converted again for each main row. */
    OFF_FOR_LOOKUPS("lazy conversion off for lookup rows");

    private final String label;

    Switch(String label) {
      this.label = label;
    }
  }

  private final Switch mode;
  private final boolean lazily;

  ConvertLazily(Switch mode) {
    this.mode = mode;
    lazily = mode == Switch.ON;
  }

  @Override
  public String label() {
    return mode.label;
  }

  @Override
  public boolean onlySaves() {
    return mode == Switch.OFF_FOR_LOOKUPS;
  }

  /** It mostly moves work from the source's thread to others, and a profile overrates it. */
  @Override
  public boolean isAboutThreads() {
    return lazily;
  }

  /** Turning it off saves in the steps that read the values, however cheap the source is. */
  @Override
  double reach(Plan plan, Step source) {
    return lazily ? super.reach(plan, source) : 1;
  }

  private static boolean feedsLookup(Plan plan, Step source) {
    return Topology.downstream(plan.flow(), source).stream()
        .anyMatch(
            step ->
                plan.forecast().input(step).rows() > 2 * plan.forecast().rowsOut(source)
                    && plan.flow().inputs(step).size() > 1
                    && !CsvFamily.unites(plan.analysis(), step));
  }

  /** Steps that mishandle lazy values do so for every row. */
  @Override
  public boolean needsProof() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step source) {
    Analysis analysis = plan.analysis();
    boolean applies =
        (source.is("CsvInput") || source.is("FixedInput"))
            && source.xml().flagOrOn("lazy_conversion") != lazily
            && !source.xml().text("lazy_conversion").isEmpty()
            && feedsLookup(plan, source) == (mode == Switch.OFF_FOR_LOOKUPS);
    CsvFamily family = applies ? CsvFamily.ledBy(analysis, source).orElse(null) : null;
    if (family == null) {
      return Collections.emptyList();
    }
    Rewiring edits = family.edited(plan, xml -> xml.with("lazy_conversion", lazily ? "Y" : "N"));
    Analysis switched = edits.apply().analysis();
    Optional<Hold> hold =
        lazily ? objection(analysis, switched, family) : objection(switched, analysis, family);
    if (hold.isPresent()) {
      return Attempt.refusal(
          source, lazily ? "convert lazily" : "stop converting lazily", hold.get());
    }
    String what = family.now("convert") + (lazily ? " lazily" : " each value at once");
    String why = "you asserted that the values are valid, and no target gets another spelling";
    return edits.because(source, what, why, Collections.emptyList()).attempt();
  }

  private Optional<Hold> objection(Analysis eager, Analysis lazy, CsvFamily family) {
    Optional<Hold> spelling = Optional.empty();
    for (Step reached : family.downstream()) {
      Step step = eager.flow().step(reached.name());
      StepFacts was = eager.facts(step);
      StepFacts now = lazy.facts(step);
      if (seesBytes(eager, lazy, step)) {
        String reason = step + " can tell the file's bytes from converted values";
        if (!TextFile.formatsValues(step)
            || !writesAlone(eager, step)
            || ignoresFormat(lazy, step)
            || recodes(family, step)) {
          return Hold.because(reason);
        }
        if (now.reads().stream()
            .map(Read::column)
            .filter(column -> !was.input().columns().contains(column))
            .anyMatch(column -> mayBeRespelt(column.shape()))) {
          spelling = family.unless(Fact.EXACT_FORMAT, reason);
        }
      }
      // LazyReaders admits only calculations that give the same for a lazy operand, or fail.
      boolean onlyStopsFailing = !lazily && step.is("Calculator");
      if (!sameApartFromStorage(was.output().columns(), now.output().columns())
          || !(eager.isTarget(step) || LazyReaders.agree(lazy, step, !lazily))
          || !now.fixedReason().equals(was.fixedReason())
          || (now.throwsOnCleanValues() && !was.throwsOnCleanValues() && !onlyStopsFailing)) {
        return Hold.because(step + " does not handle lazy fields as it handles converted ones");
      }
    }
    Optional<Hold> hold =
        family.unless(
            Fact.CLEAN_INPUT, "it decides whether a bad value that no step reads stops the run");
    return hold.isPresent() ? hold : spelling;
  }

  private static boolean mayBeRespelt(Shape shape) {
    return shape.has(Shape.Trait.LAZY) && (shape.type() != FieldType.STRING || shape.mayTrim());
  }

  /** Kettle copies the bytes of a Boolean whatever its length, and of a date whatever its zone. */
  private static boolean ignoresFormat(Analysis lazy, Step target) {
    boolean shifted =
        Topology.upstream(lazy.flow(), lazy.flow().step(target.name())).stream()
            .flatMap(step -> step.xml().all("fields/meta").stream())
            .anyMatch(
                change ->
                    !change.text("date_format_timezone").isEmpty()
                        || !change.text("date_format_locale").isEmpty());
    return lazy.facts(target).reads().stream()
        .map(read -> read.column().shape())
        .filter(shape -> shape.has(Shape.Trait.LAZY))
        .map(Shape::type)
        .anyMatch(
            type ->
                type == FieldType.BOOLEAN
                    || (shifted && (type == FieldType.DATE || type == FieldType.TIMESTAMP)));
  }

  /** Kettle takes lazy bytes to be in the target's encoding, or with none in the platform's. */
  private static boolean recodes(CsvFamily family, Step target) {
    String encoding = target.xml().text("encoding");
    return !encoding.equalsIgnoreCase(family.members.get(0).xml().text("encoding"));
  }

  private static boolean writesAlone(Analysis analysis, Step target) {
    return analysis.flow().outputs(target).isEmpty()
        && analysis.flow().inputs(target).size() == 1
        && !analysis.facts(target).input().isOpen()
        && !analysis.marks().holds(target.name(), Fact.TARGET);
  }

  private static boolean seesBytes(Analysis eager, Analysis lazy, Step step) {
    StepFacts now = lazy.facts(step);
    if (eager.isDeadEnd(step)
        || (now.input().equals(eager.facts(step).input())
            && !now.rebuildsRow()
            && eager.mainInputs(step).size() < 2)) {
      return false;
    }
    boolean mixes =
        eager.mainInputs(step).size() > 1 && !unitesAlike(lazy, lazy.flow().step(step.name()));
    return now.readsAll()
        || mixes
        || step.isSpreadOut()
        || eager.handlesErrors(step)
        || (eager.isTarget(step)
            && now.reads().stream().anyMatch(read -> read.column().shape().has(Shape.Trait.LAZY)));
  }

  /** The rows of all inputs are converted by the formats of one. */
  private static boolean unitesAlike(Analysis lazy, Step step) {
    List<Hop> inputs = lazy.mainInputs(step);
    Schema first = lazy.stream(inputs.get(0)).schema();
    return CsvFamily.unites(lazy, step)
        && inputs.stream().allMatch(hop -> Formats.same(lazy, first, lazy.stream(hop).schema()));
  }

  private static boolean sameApartFromStorage(List<Column> was, List<Column> now) {
    boolean same = was.size() == now.size();
    for (int i = 0; same && i < was.size(); i++) {
      same = was.get(i).name().equals(now.get(i).name()) && was.get(i).type() == now.get(i).type();
    }
    return same;
  }
}
