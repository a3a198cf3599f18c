package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.TableWriter;
import flowopt.ktr.Step;
import flowopt.profile.StepProfile;
import flowopt.profile.run.TableScan;
import java.util.List;

/** The database's own plan for a step's key reads the whole table. A profile has asked for it. */
final class KeyWithoutIndex implements Rule {
  /** The shortest limit on a name among the databases that are asked is 63. */
  private static final int NAME_LENGTH = 56;

  @Override
  public List<Advice> at(Subject subject, Step step) {
    TableScan scan =
        subject.measured(step).flatMap(StepProfile::database).map(use -> use.scan).orElse(null);
    if (scan == null) {
      return emptyList();
    }
    boolean fillsIt =
        TableWriter.of(subject.analysis, step).filter(TableWriter::inserts).isPresent();
    if (scan.tableRows < Subject.MANY_ROWS
        && !(fillsIt && subject.mayGet(step, Subject.MANY_ROWS))) {
      return emptyList();
    }
    String key = String.join(", ", scan.key);
    String plan =
        "For each key of "
            + step
            + ", the database's plan reads all of "
            + scan.table
            + (scan.tableRows < Subject.MANY_ROWS
                ? ", which the step fills"
                : " (about " + Words.rows(scan.tableRows) + ")");
    String retype = "the field that is compared with " + key + " the type " + scan.neededType;
    if (!scan.unusedIndex.isEmpty()) {
      return singletonList(
          subject.onTime(
              "key-of-wrong-type",
              step,
              1,
              plan
                  + ". It cannot use the index "
                  + scan.unusedIndex
                  + ", since the key comes as another type than its column.",
              "Give " + retype + "."));
    }
    String name =
        (scan.table.substring(scan.table.lastIndexOf('.') + 1) + "_" + String.join("_", scan.key))
            .replaceAll("\\(\\d+\\)|[^\\w]", "");
    return singletonList(
        subject
            .onTime(
                "key-without-index",
                step,
                1,
                plan
                    + ", since no index starts with "
                    + (scan.key.size() > 1 ? "any of " : "")
                    + key
                    + ".",
                scan.neededType.isEmpty()
                    ? "Create one:"
                    : "Give " + retype + ", and create the index:")
            .withSql(
                "CREATE INDEX ix_"
                    + name.substring(0, Math.min(NAME_LENGTH, name.length()))
                    + " ON "
                    + scan.table
                    + " ("
                    + key
                    + ");"));
  }
}
