package flowopt.ui.session;

import flowopt.BadInputException;
import flowopt.RunFailedException;
import flowopt.UserFiles;
import flowopt.analysis.Analysis;
import flowopt.analysis.Marks;
import flowopt.analysis.Veto;
import flowopt.ktr.Flow;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Pipeline;
import flowopt.optimizer.Request;
import flowopt.optimizer.Response;
import flowopt.optimizer.Site;
import flowopt.ordering.Optimizers;
import flowopt.profile.Profile;
import flowopt.profile.sample.RunSettings;
import flowopt.report.Audience;
import flowopt.report.Figures;
import flowopt.report.HtmlReport;
import flowopt.ui.Host;
import flowopt.ui.Messages;
import flowopt.ui.session.Worker.Job;
import flowopt.ui.session.Worker.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The state of one dialog and all that the user can do to it. Its methods are for the UI thread.
 */
public final class Session {
  public final Status status = new Status();

  private final Host host;
  private final Executor ui;
  private final Runnable onChange;
  private final Worker worker;
  private final Handover handover;

  private volatile @Nullable Picture picture;
  private volatile @Nullable RunSettings lastTrials;
  private boolean hasCheckToShow;
  private Findings findings = new Findings(null);
  private List<Contender> contenders = Collections.emptyList();

  /** Only the worker's thread touches it. */
  private final Pipeline pipeline;

  public Session(Host host, Executor ui, Runnable onChange) {
    this.host = host;
    this.ui = ui;
    handover = new Handover(host);
    pipeline = new Pipeline(host::newEngine);
    this.onChange = onChange;
    worker = new Worker(ui, this::fail, onChange);
  }

  public void start() {
    submit(
        Kind.LONG,
        "job.reading",
        () -> {
          Analysis stored = Site.analyse(flow(), Collections.emptyMap(), host.kettleProperties());
          EditorPins pins = new EditorPins(stored, host.unchangeableSteps());
          Optimization fresh = Optimization.of(stored).withMarks(pins.withStoredMarks());
          return showing(Picture.planned(host.resume(fresh), pins));
        });
  }

  public Flow flow() {
    return host.flow();
  }

  public Optional<Picture> picture() {
    return Optional.ofNullable(picture);
  }

  /** They are worked out only while someone asks, since an edit may have to wait for that. */
  public Findings findings() {
    if (worker.isIdle()) {
      findings.nextJob().ifPresent(worker::submit);
    }
    return findings;
  }

  public List<Contender> contenders() {
    return contenders;
  }

  /** The title of the job that the user waits for. */
  public Optional<String> awaited() {
    return worker.awaited().map(job -> job.title);
  }

  public boolean isIdle() {
    return worker.isIdle();
  }

  public boolean acceptsEdits() {
    return picture != null && !worker.hasLongJob() && !isFinished();
  }

  /** Whether the plan on show is the one that the user's last edit led to. */
  public boolean hasFinalPlan() {
    return picture().filter(shown -> shown.outcome != null).isPresent() && !awaited().isPresent();
  }

  /** Whether applying ran a check, whose result the user should see before the dialog ends. */
  public boolean hasCheckToShow() {
    return hasCheckToShow;
  }

  /** Whether the result was applied or opened, after which nothing more can be changed. */
  public boolean isFinished() {
    return handover.isDone();
  }

  /** An edit that leaves no plan, such as a mark that closes a cycle, is refused. */
  public void edit(UnaryOperator<Optimization> edit) {
    submit(Kind.QUICK, "job.planning", () -> replanned(edit.apply(shown().optimization)));
  }

  public void mark(UnaryOperator<Marks> edit) {
    handover.noteEditOfMarks();
    edit(old -> old.withMarks(edit.apply(old.analysis().marks())));
  }

  /**
   * Switches a change off or on. Settings that trials had found are tried again on the new plan.
   */
  public void veto(Veto veto, boolean holds) {
    submit(
        Kind.QUICK,
        "job.planning",
        () -> {
          Optimization next = shown().optimization.withMarks(shown().allMarks().veto(veto, holds));
          RunSettings settings = shown().isChangedByTrials() ? lastTrials : null;
          Runnable show = replanned(next);
          return () -> {
            show.run();
            Optional.ofNullable(settings).ifPresent(this::tune);
          };
        });
  }

  /** Unlike any other edit, it leaves the comparison of the optimizers true. */
  public void useAlgorithm(String name) {
    submit(
        Kind.QUICK,
        "job.planning",
        () -> keepingContenders(replanned(shown().optimization.withAlgorithm(name))));
  }

  /** As on the command line, trials of other settings follow. */
  public void measure(RunSettings settings) {
    RunSettings run = forRun(settings);
    submit(
        Kind.LONG,
        "job.starting",
        () -> {
          Runnable measured = replanned(pipeline.measure(shown().optimization, run));
          return () -> {
            measured.run();
            if (canTune()) {
              tune(settings);
            }
          };
        });
  }

  public boolean canTune() {
    return picture()
        .filter(shown -> shown.outcome != null && shown.optimization.canBeTuned())
        .isPresent();
  }

  public void tune(RunSettings settings) {
    lastTrials = settings;
    RunSettings run = forRun(settings);
    submit(
        Kind.LONG,
        "job.tuning",
        () -> {
          Request request = Request.toPlan(shown().optimization).tuningFor(Request.TUNING_TIME);
          return showing(shown().with(pipeline.run(request.withSettings(run)).outcome()));
        });
  }

  public void useLastRun() {
    edit(
        old -> {
          Profile profile =
              host.lastRun()
                  .orElseThrow(() -> new BadInputException(Messages.get("measure.noRun")));
          return old.withProfile(profile, CostSource.profile(Messages.get("measure.ofLastRun")));
        });
  }

  public void loadProfile(Path file) {
    edit(
        old ->
            old.withProfile(
                LoadedProfile.read(file, flow(), host.savedFlow()),
                CostSource.profile(file.toString())));
  }

  public void estimate() {
    edit(old -> old.withProfile(Profile.EMPTY, CostSource.ESTIMATES));
  }

  public void compare() {
    contenders = Collections.emptyList();
    for (String name : Optimizers.names()) {
      Supplier<Runnable> work =
          () -> {
            Contender contender = Contender.of(shown().optimization, name);
            return () -> {
              contenders = new ArrayList<>(contenders);
              contenders.add(contender);
            };
          };
      status.clear();
      worker.submit(new Job(Kind.LONG, Messages.get("job.trying", name), work));
    }
  }

  public void checkAndTime(RunSettings settings) {
    ask("job.starting", settings, Request::timing, response -> () -> {});
  }

  /** The pipeline checks a measured or tuned plan even if that is not wanted. */
  public void applyInPlace(RunSettings settings, UnaryOperator<Request> wish) {
    ask("job.applying", settings, wish, response -> handover.inPlace(shown(), response));
  }

  public void openCopy(RunSettings settings, UnaryOperator<Request> wish) {
    ask("job.applying", settings, wish, response -> handover.asCopy(shown(), response));
  }

  /** Sends the plan on show through the pipeline, and uses it unless its check fails. */
  private void ask(
      String title,
      RunSettings settings,
      UnaryOperator<Request> wish,
      Function<Response, Runnable> use) {
    RunSettings run = forRun(settings);
    submit(
        Kind.LONG,
        title,
        () -> {
          Outcome plan = shown().requireOutcome();
          Response response = pipeline.run(wish.apply(Request.toUse(plan).withSettings(run)));
          Picture next =
              response.outcome().equals(plan) ? shown() : shown().with(response.outcome());
          Runnable action = response.isUsable() ? use.apply(response) : () -> {};
          boolean checked = !response.outcome().verdict().equals(plan.verdict());
          return () -> {
            picture = next;
            hasCheckToShow = checked && next.passedCheck();
            action.run();
          };
        });
  }

  public void export(Path file) {
    submit(
        Kind.LONG,
        "job.exporting",
        () -> {
          UserFiles.write(
              file, HtmlReport.of(new Explanation(shown().requireOutcome()), Audience.SPOON));
          return () -> status.inform(Messages.get("status.exported", file));
        });
  }

  public void cancel() {
    status.inform(Messages.get("status.cancelled"));
    worker.cancel();
  }

  /** Stops all work, and leaves the marks in the transformation. */
  public void close() {
    worker.close(pipeline::close);
    attempt(() -> picture().ifPresent(handover::marksOnly));
  }

  /** Shows what an action throws, rather than letting it end the event loop. */
  public void attempt(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      fail(e);
      onChange.run();
    }
  }

  private void fail(Throwable failure) {
    if (failure instanceof BadInputException || failure instanceof RunFailedException) {
      status.complain(Status.words(failure, flow()));
    } else {
      host.log(failure);
      status.complain(Messages.get("status.fault", failure));
    }
  }

  private void submit(Kind kind, String title, Supplier<Runnable> work) {
    status.clear();
    worker.submit(new Job(kind, Messages.get(title), work));
  }

  private Picture shown() {
    return Objects.requireNonNull(picture);
  }

  private Runnable replanned(Optimization next) {
    try {
      return showing(
          shown().outcome == null
              ? Picture.planned(next, shown().pins)
              : shown().with(next.plan()));
    } catch (BadInputException e) {
      throw new BadInputException(Messages.get("status.refused", Status.words(e, flow())), e);
    }
  }

  private Runnable showing(Picture next) {
    return () -> {
      if (!next.isChangedByTrials()
          && next.trials.isEmpty()
          && picture().filter(Picture::isChangedByTrials).isPresent()) {
        status.inform(Messages.get("status.trialsDropped"));
      }
      picture = next;
      findings = new Findings(next.outcome);
      contenders = Collections.emptyList();
      host.remember(next.optimization, next.before, next.after);
      if (next.obstacle != null) {
        fail(next.obstacle);
      }
    };
  }

  private Runnable keepingContenders(Runnable result) {
    return () -> {
      List<Contender> kept = contenders;
      result.run();
      contenders = kept;
    };
  }

  private RunSettings forRun(RunSettings settings) {
    return settings.withProgress((task, done, step) -> ui.execute(() -> advance(task, done, step)));
  }

  private void advance(String task, double done, String step) {
    if (worker.hasLongJob()) {
      // A step that is not run has a stand-in of its name, which would alarm the user.
      boolean runs = flow().find(step).filter(s -> !shown().notRun.containsKey(s)).isPresent();
      status.advance(Figures.sentence(runs ? task + ": " + step : task) + "..", done);
      onChange.run();
    }
  }
}
