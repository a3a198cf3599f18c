package flowopt.ui.session;

import flowopt.optimizer.Explanation;
import flowopt.optimizer.Offer;
import flowopt.optimizer.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reasons and the offers of one plan. They are worked out once the plan is on show. */
public final class Findings {
  private final @Nullable Outcome outcome;
  private @Nullable List<Reason> reasons;
  private @Nullable List<Offer> offers;

  Findings(@Nullable Outcome outcome) {
    this.outcome = outcome;
  }

  public List<Reason> reasons() {
    return reasons == null ? Collections.emptyList() : reasons;
  }

  public List<Offer> offers() {
    return offers == null ? Collections.emptyList() : offers;
  }

  /** What is left to do. Each offer costs a plan, so they come last. */
  Optional<Worker.Job> nextJob() {
    if (outcome == null || offers != null) {
      return Optional.empty();
    }
    Explanation explanation = new Explanation(outcome);
    return Optional.of(
        reasons == null
            ? job(() -> Reason.list(explanation), found -> reasons = found)
            : job(explanation::offers, found -> offers = found));
  }

  private static <T> Worker.Job job(Supplier<List<T>> search, Consumer<List<T>> keep) {
    return new Worker.Job(Worker.Kind.SPARE, "", () -> attempt(search, keep));
  }

  /** A search that fails still counts as done, or it would be started again and again. */
  private static <T> Runnable attempt(Supplier<List<T>> search, Consumer<List<T>> keep) {
    try {
      List<T> found = search.get();
      return () -> keep.accept(found);
    } catch (RuntimeException | Error e) {
      return () -> {
        keep.accept(new ArrayList<>());
        throw new IllegalStateException(e);
      };
    }
  }
}
