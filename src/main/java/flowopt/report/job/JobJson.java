package flowopt.report.job;

import static java.util.Collections.emptyList;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import flowopt.job.Call;
import flowopt.job.EntryTime;
import flowopt.job.FlowPlan;
import flowopt.job.JobProfile;
import flowopt.job.JobTree;
import flowopt.report.AdviceText;
import flowopt.report.JsonReport;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A job's profile and plans for programs. Times are in seconds. */
public final class JobJson {
  private static final int VERSION = 1;
  private static final Gson GSON =
      new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().serializeNulls().create();

  private JobJson() {}

  public static String of(JobProfile profile) {
    JsonObject json = about(profile.tree);
    json.addProperty("source", profile.log.isPresent() ? "log" : "recorded");
    json.addProperty(
        "started", DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(profile.night.started()));
    json.addProperty("finished", !profile.night.unfinished);
    json.addProperty("earlierRuns", profile.earlier.size());
    json.add("job", of(profile, profile.job));
    json.add("hangRisks", GSON.toJsonTree(JobAdvice.hangs(profile.tree)));
    json.add("findings", AdviceText.json(emptyList(), JobAdvice.starts(profile)));
    return GSON.toJson(json);
  }

  private static JsonObject of(JobProfile profile, EntryTime entry) {
    JsonObject json = new JsonObject();
    json.addProperty("name", entry.part.name);
    json.addProperty("type", entry.depth == 0 ? "JOB" : entry.part.type);
    json.addProperty("calls", entry.part.calls);
    json.addProperty("time", entry.part.millis / 1e3);
    OptionalLong usual = entry.usualMillis();
    json.addProperty(
        "usualTime", usual.isPresent() ? Double.valueOf(usual.getAsLong() / 1e3) : null);
    json.addProperty("grown", profile.hasGrown(entry));
    json.addProperty("failed", entry.part.failed);
    JsonObject steps = new JsonObject();
    entry.steps().forEach(step -> steps.addProperty(step.name, step.millis / 1e3));
    json.add("busySteps", steps);
    JsonArray entries = new JsonArray();
    entry.inner().forEach(next -> entries.add(of(profile, next)));
    json.add("entries", entries);
    return json;
  }

  /** The output is the job that was written, if any. */
  public static String of(JobTree tree, List<FlowPlan> plans, @Nullable Path output) {
    JsonObject json = about(tree);
    json.addProperty("output", output == null ? null : output.toString());
    JsonArray all = new JsonArray();
    for (FlowPlan plan : plans) {
      JsonObject flow = new JsonObject();
      flow.addProperty("file", plan.toString());
      flow.addProperty("notPlanned", plan.obstacle().orElse(null));
      flow.add(
          "plan",
          plan.outcome()
              .map(outcome -> GSON.fromJson(JsonReport.of(outcome, null), JsonObject.class))
              .orElse(null));
      all.add(flow);
    }
    json.add("transformations", all);
    return GSON.toJson(json);
  }

  private static JsonObject about(JobTree tree) {
    JsonObject json = new JsonObject();
    json.addProperty("version", VERSION);
    json.addProperty("file", tree.job().source());
    json.add("missingVariables", GSON.toJsonTree(tree.missingVariables()));
    JsonArray unread = new JsonArray();
    for (Call call : tree.root().all()) {
      call.problem().ifPresent(problem -> unread.add(call + " " + problem));
    }
    json.add("notFollowed", unread);
    return json;
  }
}
