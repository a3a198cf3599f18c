package flowopt.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import flowopt.advice.Advice;
import flowopt.advice.Advisor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Advice as lines of text, as HTML and as JSON. */
public final class AdviceText {
  static final String HANGS = "Can hang";
  static final String OTHERS = "Advice, which flowopt does not apply";

  private static final int BEST = 3;

  private AdviceText() {}

  /** The sections of hangs and of the other advice, each with an empty line around it. */
  public static List<String> both(Advisor advisor) {
    List<String> lines = hangs(advisor.hangs());
    lines.addAll(others(advisor.others()));
    if (!lines.isEmpty()) {
      lines.add("");
    }
    return lines;
  }

  /** A section for a terminal; no lines if there is no hang. */
  public static List<String> hangs(List<Advice> hangs) {
    return section(HANGS, hangs);
  }

  /** As {@link #hangs}, for the other advice. */
  public static List<String> others(List<Advice> advice) {
    return section(OTHERS, advice);
  }

  /** As {@link #others}, for one screen. */
  static List<String> best(List<Advice> advice) {
    return advice.size() <= BEST
        ? others(advice)
        : section(
            OTHERS + " (" + BEST + " of " + advice.size() + "; see --verbose)",
            advice.subList(0, BEST));
  }

  /** SQL is never wrapped, so that it can be copied. */
  static List<String> section(String heading, List<Advice> all) {
    List<String> lines = new ArrayList<>();
    for (Advice advice : all) {
      if (lines.isEmpty()) {
        Collections.addAll(lines, "", heading + ":");
      }
      lines.addAll(
          Lines.wrapped(Arrays.asList("  " + underHeading(advice), "    " + advice.remedy)));
      advice.sql().ifPresent(sql -> lines.add("      " + sql));
    }
    return lines;
  }

  /** With what is at stake in front, where that is known. */
  public static String evidence(Advice advice) {
    OptionalDouble nanos = advice.nanosAtStake();
    if (advice.kind != Advice.Kind.TIME) {
      return (advice.isHang() ? HANGS : "Memory") + ": " + advice.evidence;
    }
    return (nanos.isPresent() ? "Up to " + Figures.time(nanos.getAsDouble()) + ": " : "")
        + advice.evidence;
  }

  private static String underHeading(Advice advice) {
    return advice.isHang() ? advice.evidence : evidence(advice);
  }

  /** All of it on one line, for a log or the error stream. */
  public static String line(Advice advice) {
    return evidence(advice) + " " + advice.remedy + advice.sql().map(sql -> " " + sql).orElse("");
  }

  static void draw(String heading, List<Advice> all, Html html) {
    if (all.isEmpty()) {
      return;
    }
    html.element("h2", heading)
        .open("ol", "class", all.get(0).isHang() ? "advice hangs" : "advice");
    for (Advice advice : all) {
      html.open("li")
          .element("p", underHeading(advice))
          .element("p", advice.remedy, "class", "remedy");
      advice.sql().ifPresent(sql -> html.element("pre", sql));
      html.close();
    }
    html.close();
  }

  /** The hangs and then the other advice. Times are in seconds. */
  public static JsonArray json(List<Advice> hangs, List<Advice> others) {
    JsonArray array = new JsonArray();
    Stream.concat(hangs.stream(), others.stream()).forEach(advice -> array.add(json(advice)));
    return array;
  }

  private static JsonObject json(Advice advice) {
    JsonObject json = new JsonObject();
    OptionalDouble nanos = advice.nanosAtStake();
    json.addProperty("rule", advice.rule);
    json.addProperty("kind", advice.kind.name().toLowerCase(Locale.ROOT));
    json.addProperty("step", advice.step.isEmpty() ? null : advice.step);
    json.addProperty("evidence", advice.evidence);
    json.addProperty("remedy", advice.remedy);
    json.addProperty("sql", advice.sql().orElse(null));
    json.addProperty("atStake", nanos.isPresent() ? (Double) (nanos.getAsDouble() / 1e9) : null);
    json.addProperty(
        "rows", advice.bitesAt().isPresent() ? (Long) advice.bitesAt().getAsLong() : null);
    return json;
  }
}
