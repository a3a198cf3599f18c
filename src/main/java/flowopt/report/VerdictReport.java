package flowopt.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import flowopt.ktr.Names;
import flowopt.profile.check.Difference;
import flowopt.profile.check.Verdict;
import flowopt.profile.measure.Rounds;
import flowopt.profile.run.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A check's result as text and as JSON. */
public final class VerdictReport {
  private VerdictReport() {}

  /** Of a check in which both plans ran to their end. */
  public static List<String> lines(Verdict verdict) {
    List<String> lines = new ArrayList<>();
    verdict
        .unchecked()
        .forEach(
            (target, why) ->
                lines.add("Unchecked: target " + Names.quote(target) + ", since " + why + "."));
    verdict.differences().forEach(difference -> lines.add("Differs: " + difference + "."));
    for (Verdict.Match match : verdict.matches()) {
      lines.add(
          String.format(
              Locale.ROOT,
              "Same: target %s gets %,d %s%s.",
              Names.quote(match.target()),
              match.rows(),
              match.rows() == 1 ? "row" : "rows",
              orderOf(match)));
      for (String field : match.leftOut()) {
        lines.add(
            "Left out: the values of "
                + Names.quote(field)
                + " for target "
                + Names.quote(match.target())
                + " that change from run to run, by the clock or by chance.");
      }
    }
    if (lines.isEmpty()) {
      lines.add("No target's rows could be compared.");
    }
    verdict
        .sampled()
        .forEach(
            (source, rows) ->
                lines.add(
                    String.format(
                        Locale.ROOT,
                        "Only a sample was checked: the first %,d rows of %s; --sample all reads"
                            + " every row.",
                        rows,
                        Names.quote(source))));
    for (String source : verdict.replayed()) {
      lines.add(Names.quote(source) + " gave each run other rows, so both were fed one reading.");
    }
    return lines;
  }

  private static String orderOf(Verdict.Match match) {
    if (match.order() == Verdict.Order.KEYS) {
      return ", in the same order of keys (the order of ties was not compared)";
    }
    return match.inOrder() ? ", in the same order" : " (their order was not compared)";
  }

  public static String timing(String file, Verdict.Timing timing) {
    return String.format(
        Locale.ROOT,
        "%s: %,d ms wall, %,d ms CPU",
        file,
        timing.wall().toMillis(),
        timing.cpu().toMillis());
  }

  public static String speed(String challenger, Rounds rounds) {
    return challenger
        + (rounds.isFaster()
            ? " is faster"
            : rounds.isSlower() ? " is slower" : " is not shown to be faster")
        + " beyond the noise of "
        + rounds.count()
        + " rounds.";
  }

  /** With the ways in which either flow can hang, each after its file's name. */
  public static String json(Verdict verdict, List<String> hangRisks) {
    JsonObject json = toJson(verdict);
    JsonArray risks = new JsonArray();
    hangRisks.forEach(risks::add);
    json.add("hangRisks", risks);
    return JsonReport.print(json);
  }

  static JsonObject toJson(Verdict verdict) {
    JsonObject root = new JsonObject();
    root.addProperty("version", 1);
    root.addProperty(
        "outcome", verdict.outcome().name().toLowerCase(Locale.ROOT).replace('_', '-'));
    if (verdict.failure().isPresent()) {
      root.add("failure", json(verdict.failure().get()));
    } else {
      root.add("first", json(verdict.first()));
      root.add("second", json(verdict.second()));
    }
    JsonArray differences = new JsonArray();
    verdict.differences().forEach(difference -> differences.add(json(difference)));
    root.add("differences", differences);
    JsonArray matches = new JsonArray();
    verdict.matches().forEach(match -> matches.add(json(match)));
    root.add("same", matches);
    JsonObject unchecked = new JsonObject();
    verdict.unchecked().forEach(unchecked::addProperty);
    root.add("unchecked", unchecked);
    JsonObject sampled = new JsonObject();
    verdict.sampled().forEach(sampled::addProperty);
    root.add("sampled", sampled);
    JsonArray replayed = new JsonArray();
    verdict.replayed().forEach(replayed::add);
    root.add("replayed", replayed);
    return root;
  }

  private static JsonObject json(Failure failure) {
    JsonObject json = new JsonObject();
    json.addProperty("step", failure.step());
    json.addProperty("hang", failure.isHang());
    json.addProperty("message", failure.toString());
    return json;
  }

  private static JsonObject json(Verdict.Timing timing) {
    JsonObject json = new JsonObject();
    json.addProperty("wallMillis", timing.wall().toMillis());
    json.addProperty("cpuMillis", timing.cpu().toMillis());
    return json;
  }

  private static JsonObject json(Difference difference) {
    JsonObject json = new JsonObject();
    json.addProperty("target", difference.target());
    difference.row().ifPresent(row -> json.addProperty("row", row));
    difference.field().ifPresent(field -> json.addProperty("field", field));
    json.addProperty("message", difference.what());
    return json;
  }

  private static JsonObject json(Verdict.Match match) {
    JsonObject json = new JsonObject();
    json.addProperty("target", match.target());
    json.addProperty("rows", match.rows());
    json.addProperty("inOrder", match.inOrder());
    json.addProperty("order", match.order().name().toLowerCase(Locale.ROOT));
    JsonArray leftOut = new JsonArray();
    match.leftOut().forEach(leftOut::add);
    json.add("leftOut", leftOut);
    return json;
  }
}
