package flowopt.optimizer.auto;

import static java.nio.charset.StandardCharsets.UTF_8;

import flowopt.analysis.Analysis;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.store.RecordedRun;
import flowopt.profile.store.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives a logbook made-up figures, night after night, for whichever order of a chain it picks. */
final class Nights {
  final Store store;
  final Path entry;
  final List<String> log = new ArrayList<>();
  final Map<String, String> variables = new HashMap<>();

  /** The share that a test of a field passes: {@code "b"}, or {@code "b after a"}. */
  final Map<String, Double> shares = new HashMap<>();

  final Map<String, Double> micros = new HashMap<>();
  Flow flow;
  Flow running;
  long rows = 1_000_000;
  double originalSlowdown = 1;
  double planSlowdown = 1;
  boolean logsEachStep;
  String place = "sketch";

  Nights(Path folder, Flow flow) {
    store = new Store(folder);
    entry = store.entry("sketch", "sketch");
    this.flow = flow;
  }

  Logbook open() {
    log.clear();
    running = flow;
    FlowText text = new FlowText("sketch", new String(flow.toBytes(), UTF_8));
    return new Logbook(
        store, entry, new Occasion(text, Map.copyOf(variables), logsEachStep, place), log::add);
  }

  Logbook start() throws Exception {
    Logbook book = open();
    book.start(xml -> running = Flow.parse("plan", xml.getBytes(UTF_8)));
    return book;
  }

  /** Returns the order that ran. */
  String auto() throws Exception {
    start().finish(figures(), true);
    return order();
  }

  List<String> auto(int count) throws Exception {
    List<String> orders = new ArrayList<>();
    while (orders.size() < count) {
      orders.add(auto());
    }
    return orders;
  }

  String order() {
    return Analysis.of(running).steps().stream().map(Step::name).collect(Collectors.joining(" > "));
  }

  String logged() {
    return String.join("\n", log);
  }

  RecordedRun figures() {
    RecordedRun run = new RecordedRun();
    List<String> passed = new ArrayList<>();
    double flowing = rows;
    String guarded = "";
    for (Step step : Analysis.of(running).steps()) {
      RecordedRun.Figures figures = new RecordedRun.Figures();
      figures.cpuNanos = Math.round(flowing * 1_000 * micros.getOrDefault(step.name(), 0.1));
      figures.busyNanos = figures.cpuNanos;
      List<Element> terms = step.xml().all("compare/condition/conditions/condition");
      terms = terms.isEmpty() ? step.xml().all("compare/condition") : terms;
      for (Element term : step.name().equals(guarded) ? List.<Element>of() : terms) {
        String field = term.text("leftvalue");
        flowing *=
            shares.getOrDefault(field + " after " + String.join(" ", passed), shares.get(field));
        passed.add(field);
      }
      if (step.is("JavaFilter")) {
        guarded =
            running.steps().stream()
                .filter(other -> other.xml().text("compare/condition/value/type").equals("Date"))
                .findFirst()
                .orElseThrow()
                .name();
        flowing *= shares.get(running.step(guarded).xml().text("compare/condition/leftvalue"));
      }
      figures.written = Math.round(flowing);
      for (Hop hop : running.outputs(step)) {
        if (hop.to().name().equals(step.xml().text("send_true_to"))) {
          figures.to.put(hop.to().name(), figures.written);
        }
      }
      run.steps.put(step.name(), figures);
    }
    run.wallNanos =
        Math.round(run.busyNanos() * (running == flow ? originalSlowdown : planSlowdown));
    return run;
  }
}
