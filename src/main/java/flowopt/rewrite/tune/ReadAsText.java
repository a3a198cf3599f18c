package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.ktr.Element;
import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.trim.Unused;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Schema;
import flowopt.steps.StepFacts;
import flowopt.steps.source.Encodings;
import flowopt.steps.target.TextFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads a CSV file's column as text if no step needs its value: nothing uses it, or text files get
 * it in the spelling that it came in. Columns go by position, so it cannot be left out.
 */
final class ReadAsText extends Tuning {
  /** What later steps do with a column, from least to most. */
  enum Use {
    NONE,
    COPIED,
    NEEDED
  }

  @Override
  public String label() {
    return "CSV columns read as text";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  /** The family of a CSV input that converts as it reads, in an encoding with ASCII's digits. */
  static Optional<CsvFamily> eagerFamily(Analysis analysis, Step source) {
    return source.is("CsvInput")
            && !source.xml().flag("lazy_conversion")
            && Encodings.readsAscii(source.xml())
            && !Unused.isShown(analysis, source)
        ? CsvFamily.ledBy(analysis, source)
        : Optional.empty();
  }

  @Override
  public List<Attempt> at(Plan plan, Step source) {
    CsvFamily family = eagerFamily(plan.analysis(), source).orElse(null);
    if (family == null) {
      return Collections.emptyList();
    }
    Optional<Hold> hold = family.unless(Fact.EXACT_FORMAT, "a text file may get another spelling");
    List<Element> fields = source.xml().all("fields/field");
    List<Integer> positions = new ArrayList<>();
    List<String> names = new ArrayList<>();
    boolean waits = false;
    for (int i = 0; i < fields.size(); i++) {
      Use use = useOf(plan, family, i, Collections.emptySet());
      waits |= use == Use.COPIED && hold.isPresent();
      if (use == Use.NONE || (use == Use.COPIED && !hold.isPresent())) {
        positions.add(i);
        names.add(Names.quote(fields.get(i).text("name")));
      }
    }
    if (positions.isEmpty()) {
      return waits
          ? Attempt.refusal(source, "leave as text what only text files get", hold.get())
          : Collections.emptyList();
    }
    return family
        .edited(plan, xml -> CsvFamily.asText(xml, positions))
        .because(
            source,
            family.now("read") + " " + Move.list(names) + " as text",
            "no step needs the value, and no file gets another spelling",
            Collections.singletonList(
                "a bad value in " + Move.list(names) + " can no longer fail " + source))
        .attempt();
  }

  /** Found by what would change if the column were text. The named steps' reads are left out. */
  static Use useOf(Plan plan, CsvFamily family, int position, Set<String> excused) {
    Element field = family.members.get(0).xml().all("fields/field").get(position);
    FieldType type = FieldType.named(field.text("type"));
    if (type == FieldType.STRING) {
      return Use.NEEDED;
    }
    Analysis typed = plan.analysis();
    Analysis text = family.withText(plan, position);
    Use most = Use.NONE;
    for (Step step : family.downstream()) {
      for (Hop hop : typed.flow().inputs(step)) {
        Schema now = text.stream(hopIn(text, hop)).schema();
        for (Column column : typed.stream(hop).schema().columns()) {
          if (!excused.contains(step.key()) && !now.columns().contains(column)) {
            Use use = useBy(typed, text, hop, column, field);
            most = use.compareTo(most) > 0 ? use : most;
          }
        }
      }
    }
    return most;
  }

  private static Hop hopIn(Analysis other, Hop hop) {
    return other.flow().inputs(other.flow().step(hop.to().name())).stream()
        .filter(same -> same.from().key().equals(hop.from().key()))
        .findFirst()
        .get();
  }

  private static Use useBy(Analysis typed, Analysis text, Hop hop, Column column, Element field) {
    Step step = hop.to();
    StepFacts facts = typed.facts(step);
    if (typed.isDeadEnd(step)) {
      return Use.NONE;
    }
    boolean mixes =
        typed.mainInputs(step).size() > 1
            && (facts.output().isOpen()
                || text.facts(step).output().isOpen()
                || !(facts.join().isPresent() || CsvFamily.unites(typed, step)));
    // In a union the column has another lineage than on the hop, so it is known by its name.
    boolean read =
        facts.reads().stream().anyMatch(each -> each.column().key().equals(column.key()))
            || (!step.is("SelectValues") && facts.touchedNames().contains(column.key()))
            || (step.is("SelectValues") && facts.overwrites())
            || typed.demand().isJoinKey(step, column);
    if (mixes
        || facts.readsAll()
        || facts.output().isOpen()
        || (typed.isInfoHop(hop) && fetches(step, column))
        || facts.isSensitiveTo(column.name())
        || step.isSpreadOut()
        || typed.handlesErrors(step)
        || typed.placement().isWatched(step)) {
      return Use.NEEDED;
    }
    return !read ? Use.NONE : copies(typed, step, column, field) ? Use.COPIED : Use.NEEDED;
  }

  private static boolean fetches(Step lookup, Column column) {
    return !lookup.is("StreamLookup")
        || lookup.xml().all("lookup/key").stream()
            .anyMatch(key -> key.text("field").equalsIgnoreCase(column.name()))
        || lookup.xml().all("lookup/value").stream()
            .anyMatch(value -> value.text("name").equalsIgnoreCase(column.name()));
  }

  private static boolean copies(Analysis analysis, Step target, Column column, Element source) {
    return (column.type() == FieldType.DATE || column.type() == FieldType.INTEGER)
        && TextFile.formatsValues(target)
        && analysis.flow().outputs(target).isEmpty()
        && analysis.flow().inputs(target).size() == 1
        && target.xml().all("fields/field").stream()
            .filter(field -> field.text("name").equalsIgnoreCase(column.name()))
            .allMatch(
                field ->
                    field.text("format").equals(source.text("format"))
                        && TextFile.writesLikeItsText(target, field));
  }
}
