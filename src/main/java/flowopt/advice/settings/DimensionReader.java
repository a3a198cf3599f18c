package flowopt.advice.settings;

import flowopt.analysis.Analysis;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import java.util.Optional;

/** A Dimension lookup/update that only looks up. */
public final class DimensionReader {
  public final DatabaseLink link;
  private final Element xml;

  private DimensionReader(Analysis analysis, Step step) {
    xml = step.xml();
    link = DatabaseLink.of(analysis, step);
  }

  public static Optional<DimensionReader> of(Analysis analysis, Step step) {
    return step.is("DimensionLookup") && !step.xml().flag("update")
        ? Optional.of(new DimensionReader(analysis, step))
        : Optional.empty();
  }

  public String table() {
    return xml.text("table");
  }

  public boolean preloads() {
    return xml.flag("preload_cache");
  }

  /** Whether it keeps every version that it has found, and so asks for each only once. */
  public boolean cachesAll() {
    return xml.number("cache_size", -1) == 0;
  }

  /** Empty if it takes the time of the run. */
  public String dateField() {
    return xml.text("fields/date/name");
  }
}
