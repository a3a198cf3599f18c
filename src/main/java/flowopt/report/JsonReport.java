package flowopt.report;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import flowopt.advice.Advice;
import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Offer;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Scan;
import flowopt.optimizer.Trial;
import flowopt.profile.cost.Forecast;
import flowopt.rewrite.Move;
import flowopt.rewrite.Refusal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The results of optimize, explain and scan for programs. Times are in seconds. */
public final class JsonReport {
  private static final int VERSION = 1;
  private static final double NANOS = 1e9;

  private JsonReport() {}

  /** The output is the file that was written, if any. */
  public static String of(Outcome outcome, @Nullable String output) {
    JsonObject root = plan(new Explanation(outcome));
    root.addProperty("output", output);
    root.add("check", outcome.verdict().map(VerdictReport::toJson).orElse(null));
    return print(root);
  }

  public static String of(Explanation explanation) {
    JsonObject root = plan(explanation);
    root.add("fixed", array(explanation.fixedSteps().entrySet(), JsonReport::fixed));
    root.add(
        "chains",
        array(explanation.outcome().original().analysis().chains(), chain -> names(chain.steps())));
    root.add("constraints", array(explanation.constraints(), JsonReport::constraint));
    root.add("refusals", array(explanation.refusals(), JsonReport::refusal));
    return print(root);
  }

  public static String of(List<Scan.Entry> entries) {
    JsonObject root = new JsonObject();
    root.addProperty("version", VERSION);
    root.add("files", array(entries, JsonReport::entry));
    return print(root);
  }

  private static JsonObject plan(Explanation explanation) {
    Outcome outcome = explanation.outcome();
    JsonObject root = new JsonObject();
    root.addProperty("version", VERSION);
    root.addProperty("file", outcome.original().flow().source());
    root.addProperty("costs", outcome.optimization().source().id());
    root.add("staleSteps", names(outcome.staleSteps()));
    root.add("unmeasuredSteps", names(outcome.unmeasuredSteps()));
    root.addProperty("algorithm", outcome.optimization().algorithm());
    root.addProperty("cores", outcome.optimization().cores());
    root.addProperty("changed", outcome.changesFlow());
    root.add("before", forecast(outcome.original().forecast(), outcome.optimization().cores()));
    root.add("after", forecast(outcome.best().forecast(), outcome.optimization().cores()));
    root.addProperty("workRatio", outcome.workRatio());
    root.addProperty("wallRatio", outcome.wallRatio());
    root.add("moves", array(outcome.moves(), JsonReport::move));
    root.add("assumptions", texts(outcome.assumptions()));
    root.add("needlessFacts", texts(outcome.needlessFacts()));
    root.add("offers", array(explanation.offers(), JsonReport::offer));
    root.add("trials", array(outcome.trials(), JsonReport::trial));
    root.addProperty("acceleratorMark", outcome.isAccelerated());
    root.add("databaseSteps", array(outcome.databaseSteps(), JsonReport::databaseStep));
    List<Advice> hangs = explanation.hangRisks();
    List<Advice> advice = explanation.advice();
    root.add("hangRisks", texts(hangs));
    root.add("advice", texts(advice));
    root.add("findings", AdviceText.json(hangs, advice));
    return root;
  }

  private static JsonObject forecast(Forecast forecast, int cores) {
    JsonObject json = new JsonObject();
    json.addProperty("work", forecast.work() / NANOS);
    json.addProperty("wall", forecast.wall(cores) / NANOS);
    json.addProperty("setUp", forecast.fixed() / NANOS);
    json.add("chains", array(forecast.analysis().chains(), chain -> names(chain.steps())));
    return json;
  }

  private static JsonObject databaseStep(flowopt.accelerator.Forecast forecast) {
    JsonObject json = object("step", forecast.step().name());
    json.addProperty("accelerated", forecast.isAccelerated());
    json.addProperty("reason", forecast.obstacle().orElse(null));
    return json;
  }

  private static JsonObject move(Move move) {
    JsonObject json = new JsonObject();
    json.add(
        "changes",
        array(
            move.changes(),
            change -> object("step", change.step(), "what", change.what(), "why", change.why())));
    json.add("caveats", texts(move.caveats()));
    json.add("sortBounds", array(move.bounds(), JsonReport::bound));
    json.addProperty("saves", move.savedNanos() / NANOS);
    return json;
  }

  private static JsonObject bound(Move.SortBound bound) {
    JsonObject json = object("step", bound.sort());
    json.addProperty("bufferRows", bound.bufferRows());
    json.addProperty("expectedRows", Math.round(bound.expectedRows()));
    return json;
  }

  private static JsonObject offer(Offer offer) {
    JsonObject json = object("what", offer.what);
    json.add("assume", texts(offer.assertions));
    json.addProperty("ratio", offer.ratio);
    json.addProperty("measured", offer.measured);
    return json;
  }

  private static JsonObject trial(Trial trial) {
    JsonObject json =
        object(
            "what",
            trial.what,
            "result",
            trial.result.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    json.addProperty("ratio", Double.isNaN(trial.ratio) ? null : trial.ratio);
    return json;
  }

  private static JsonObject fixed(Map.Entry<Step, Objection> entry) {
    return withHold(object("step", entry.getKey().name()), entry.getValue());
  }

  private static JsonObject constraint(Explanation.Constraint constraint) {
    return withHold(
        object("before", constraint.first.name(), "after", constraint.second.name()),
        constraint.hold);
  }

  private static JsonObject refusal(Refusal refusal) {
    return withHold(object("step", refusal.step(), "cannot", refusal.wish()), refusal.hold());
  }

  private static JsonObject withHold(JsonObject json, Objection hold) {
    json.addProperty("reason", hold.reason());
    json.addProperty("releasedBy", hold.release().map(Object::toString).orElse(null));
    return json;
  }

  private static JsonObject entry(Scan.Entry entry) {
    JsonObject json = object("file", entry.file);
    json.addProperty("workRatio", entry.workRatio);
    json.add("changes", texts(entry.changes));
    json.add("hangRisks", texts(entry.hangRisks));
    json.addProperty("error", entry.error().orElse(null));
    return json;
  }

  private static JsonObject object(String... keysAndValues) {
    JsonObject json = new JsonObject();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      json.addProperty(keysAndValues[i], keysAndValues[i + 1]);
    }
    return json;
  }

  private static JsonArray names(List<Step> steps) {
    return array(steps, step -> new JsonPrimitive(step.name()));
  }

  private static JsonArray texts(Collection<?> items) {
    return array(items, item -> new JsonPrimitive(item.toString()));
  }

  private static <T> JsonArray array(Collection<T> items, Function<T, JsonElement> toJson) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(toJson.apply(item)));
    return array;
  }

  static String print(JsonObject root) {
    return new GsonBuilder()
        .setPrettyPrinting()
        .serializeNulls()
        .disableHtmlEscaping()
        .create()
        .toJson(root);
  }
}
