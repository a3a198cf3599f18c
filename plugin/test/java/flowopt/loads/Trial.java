package flowopt.loads;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The verdict on one load, with the outcome of the run that was judged. */
record Trial(Load load, Verdict verdict, String detail, Outcome outcome) {
  private static final Map<String, String> STOCK = Map.of("FLOWOPT_MODE", "off");

  /** How often stock is run to see whether it repeats itself, once there is a difference. */
  private static final int REPEATS = 30;

  enum Verdict {
    SAME,
    DIFFERENT,
    /** Two runs of stock Kettle differ from each other. */
    UNREPEATABLE,
    /** The database refuses the random schema. */
    IMPOSSIBLE
  }

  /** The run that is set against stock's: its variables, and a change to its load. */
  record Candidate(Map<String, String> variables, UnaryOperator<Load> change) {}

  static Trial of(Load load, Candidate candidate, Workspace workspace) throws Exception {
    try {
      workspace.reset(load.script());
    } catch (SQLException e) {
      return new Trial(load, Verdict.IMPOSSIBLE, e.getMessage(), null);
    }
    Outcome run =
        Run.of(candidate.change().apply(load), load.event(), candidate.variables(), workspace);
    Optional<String> difference = judge(load, run, workspace);
    if (difference.isEmpty()) {
      return new Trial(load, Verdict.SAME, "", run);
    }
    Outcome first = stock(load, Event.NONE, workspace);
    for (int i = 0; i < REPEATS; i++) {
      Outcome again =
          i == 0 ? stockBesideAReader(load, workspace) : stock(load, Event.NONE, workspace);
      Optional<String> own = Judge.same(load, first, again);
      if (own.isPresent()) {
        return new Trial(load, Verdict.UNREPEATABLE, own.get(), run);
      }
    }
    return new Trial(load, Verdict.DIFFERENT, difference.get(), run);
  }

  private static Optional<String> judge(Load load, Outcome run, Workspace workspace)
      throws Exception {
    Event.Type type = load.event().type();
    if (type == Event.Type.CUT) {
      return Judge.cut(stock(load, Event.WATCH, workspace), run);
    }
    if (type.stops()) {
      int read = run.ofFirstStep("input").size();
      return Judge.stopped(
          stock(load, new Event(Event.Type.STOP, read, 0), workspace),
          stock(load.upTo(read), Event.NONE, workspace),
          run);
    }
    return Judge.same(load, stock(load, load.event(), workspace), run);
  }

  private static Outcome stock(Load load, Event event, Workspace workspace) throws Exception {
    workspace.reset(load.script());
    return Run.of(load, event, STOCK, workspace);
  }

  /**
   * Any open snapshot keeps PostgreSQL from reusing the room of old rows, so rows lie elsewhere.
   */
  private static Outcome stockBesideAReader(Load load, Workspace workspace) throws Exception {
    if (load.dbms() != Dbms.POSTGRESQL) {
      return stock(load, Event.NONE, workspace);
    }
    try (Connection reader = workspace.database().connect()) {
      reader.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      reader.setAutoCommit(false);
      TestDatabase.rows(reader, "SELECT 1");
      return stock(load, Event.NONE, workspace);
    }
  }

  /** Without the rows, which a long campaign has no room for. */
  Trial inBrief() {
    Outcome brief =
        outcome == null
            ? null
            : new Outcome(outcome.end(), Map.of(), List.of(), Map.of(), List.of(), outcome.notes());
    return new Trial(load.with(List.of(), load.steps()), verdict, detail, brief);
  }

  /** The accelerator's lines on a step. */
  List<String> notesOn(int step) {
    String name = Load.stepName(step) + " ";
    return outcome.notes().stream()
        .filter(note -> note.startsWith(name))
        .map(note -> note.substring(name.length()))
        .toList();
  }

  String describe() {
    return "%s seed %d, %s on %s, %d rows, %s%n  %s"
        .formatted(
            verdict,
            load.seed(),
            load.steps().stream().map(step -> step.recipe().title).toList(),
            load.dbms(),
            load.rows().size(),
            load.traits(),
            detail);
  }
}
