package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.FieldType;
import flowopt.steps.Read;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Lets a Database lookup read its whole table in one query, in place of a query for each key. */
final class LoadLookupTable extends Tuning {
  @Override
  public String label() {
    return "Database lookups that load their tables";
  }

  /**
   * Values that are loaded at once keep the types of their columns, which 8.1 otherwise converts.
   */
  @Override
  public boolean needsProof() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    Element xml = step.xml();
    if (!CacheLookup.isCacheable(analysis, step)
        || (xml.flag("cache") && xml.flag("cache_load_all"))
        || xml.all("lookup/key").stream().anyMatch(key -> !key.text("name2").isEmpty())) {
      return Collections.emptyList();
    }
    Optional<Hold> hold = objection(analysis, step);
    if (hold.isPresent()) {
      return Attempt.refusal(step, "load its whole table", hold.get());
    }
    return new Rewiring(plan)
        .put(new Step(xml.with("cache", "Y").with("cache_load_all", "Y").with("cache_size", "0")))
        .because(
            step,
            step + " now loads its whole table",
            "you asserted that the table does not change and has one row for each key",
            Collections.emptyList())
        .attempt();
  }

  private static Optional<Hold> objection(Analysis analysis, Step step) {
    for (Read read : analysis.facts(step).reads()) {
      FieldType type = read.column().type();
      if (type != FieldType.INTEGER && type != FieldType.STRING) {
        return Hold.because("only the database knows which rows match " + read.column());
      }
    }
    if (isPooled(analysis, step)) {
      return Hold.because("loading takes a second connection, which its pool may not have");
    }
    Optional<Hold> hold = CacheLookup.unsafeToCache(analysis, step);
    hold =
        hold.isPresent()
            ? hold
            : unless(analysis, step, Fact.ONE_ROW_PER_KEY, "a key may occur twice in its table");
    hold =
        hold.isPresent()
            ? hold
            : unless(analysis, step, Fact.EXACT_KEYS, "the database may ignore case or padding");
    return hold.isPresent()
        ? hold
        : unless(analysis, step, Fact.FITS_IN_MEMORY, "its table may not fit in memory");
  }

  private static boolean isPooled(Analysis analysis, Step step) {
    return analysis.flow().xml().all("connection").stream()
        .filter(
            connection -> connection.text("name").equalsIgnoreCase(step.xml().text("connection")))
        .flatMap(connection -> connection.all("attributes/attribute").stream())
        .anyMatch(
            setting -> setting.text("code").equals("USE_POOLING") && setting.flag("attribute"));
  }
}
