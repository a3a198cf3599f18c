package flowopt.plugin.kitchen;

import com.google.common.base.Suppliers;
import flowopt.BadInputException;
import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.auto.KeptPlan;
import flowopt.profile.Profile;
import flowopt.profile.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleException;

/** Remembers from night to night what the job entry's result rests on. */
final class OptimizeMemory {
  private final OptimizeEntry entry;
  private final Shelf shelf;
  private final KeptPlan.Night night;
  private final Supplier<Profile> figures;
  private final Store store;
  private final Path file;

  /** The figures may take a run, and are asked for once at most. */
  OptimizeMemory(
      OptimizeEntry entry,
      Shelf shelf,
      Analysis analysis,
      Map<String, String> variables,
      Supplier<Profile> figures) {
    this.entry = entry;
    this.shelf = shelf;
    this.figures = Suppliers.memoize(figures::get)::get;
    // The other settings name files, whose names may change every night.
    String settings =
        Stream.of(Setting.COSTS, Setting.OPTIMIZER, Setting.CHECK)
            .map(setting -> entry.resolved(setting, entry))
            .collect(Collectors.joining(" "));
    night =
        new KeptPlan.Night(analysis, variables, settings, LocalDate.now(ZoneId.systemDefault()));
    String folder = RunHook.variable(entry, RunHook.STORE);
    store =
        new Store(
            (folder.isEmpty()
                    ? Paths.get(Const.getKettleDirectory(), "flowopt")
                    : Paths.get(folder))
                .resolve("plans"));
    file = store.entry(analysis.flow().xml().text("info/name"), shelf.resultName());
  }

  /** Whether the result that is on the shelf can stay. If an earlier one cannot, it logs why. */
  boolean resultHolds() throws KettleException, IOException {
    Optional<KeptPlan> kept;
    try {
      kept = store.read(file).flatMap(KeptPlan::parse);
    } catch (BadInputException e) {
      return false;
    }
    if (!kept.isPresent()) {
      return false;
    }
    Optional<String> change = kept.get().change(night, shelf.resultHash(), figures);
    change.ifPresent(why -> entry.logBasic(Messages.get("Entry.Again", why)));
    return !change.isPresent();
  }

  /** Call once the result is written. It is as good whether or not it can be remembered. */
  void keep(Outcome outcome) throws KettleException, IOException {
    try {
      store.write(file, new KeptPlan(night, outcome, figures.get(), shelf.resultHash()).toBytes());
    } catch (BadInputException | RunFailedException e) {
      entry.logBasic(Messages.get("Entry.Forgets", String.valueOf(e.getMessage())));
    }
  }
}
