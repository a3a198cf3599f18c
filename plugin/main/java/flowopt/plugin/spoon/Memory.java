package flowopt.plugin.spoon;

import flowopt.ktr.Flow;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Optimization;
import flowopt.profile.Profile;
import flowopt.report.diagram.Diagram;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.pentaho.di.trans.TransHopMeta;
import org.pentaho.di.trans.TransMeta;

/**
 * What is known of an open transformation between dialogs. It goes when the transformation does.
 */
final class Memory {
  /** No map: a TransMeta's equality and hash change when it is renamed or saved. */
  private static final List<Memory> ALL = new ArrayList<>();

  private final WeakReference<TransMeta> owner;
  private Profile profile = Profile.EMPTY;
  private Profile lastRun = Profile.EMPTY;
  private CostSource source = CostSource.ESTIMATES;
  private final List<Diagram> diagrams = new ArrayList<>();

  private Memory(TransMeta meta) {
    owner = new WeakReference<>(meta);
  }

  @SuppressWarnings("ReferenceEquality")
  static synchronized Memory of(TransMeta meta) {
    ALL.removeIf(memory -> memory.owner.get() == null);
    for (Memory memory : ALL) {
      if (memory.owner.get() == meta) {
        return memory;
      }
    }
    Memory memory = new Memory(meta);
    ALL.add(memory);
    return memory;
  }

  /** The canvas shows only what was measured: neither estimates nor a "what if". */
  synchronized void keep(Optimization optimization, Diagram before, Diagram after) {
    profile = optimization.profile();
    source = optimization.source();
    if (profile.equals(Profile.EMPTY)) {
      diagrams.clear();
    } else if (optimization.whatIfs().isEmpty()) {
      diagrams.clear();
      diagrams.add(before);
      diagrams.add(after);
    }
  }

  /** For the UI thread alone, which is why taking both locks cannot deadlock. */
  synchronized void copy(Memory other) {
    synchronized (other) {
      profile = other.profile;
      source = other.source;
      diagrams.addAll(other.diagrams);
    }
  }

  synchronized Optimization resume(Optimization fresh) {
    return fits(profile, fresh.analysis().flow()) ? fresh.withProfile(profile, source) : fresh;
  }

  synchronized void keepLastRun(Profile measured) {
    lastRun = measured;
  }

  synchronized Optional<Profile> lastRun(Flow flow) {
    return Optional.of(lastRun).filter(measured -> fits(measured, flow));
  }

  private static boolean fits(Profile measured, Flow flow) {
    return measured.staleOrMissing(flow).size() < flow.steps().size();
  }

  /** The shares hold for the measured hops and, once it is applied, for the plan's. */
  synchronized Optional<Diagram> diagram(TransMeta meta) {
    List<String> hops = new ArrayList<>();
    for (int i = 0; !diagrams.isEmpty() && i < meta.nrTransHops(); i++) {
      TransHopMeta hop = meta.getTransHop(i);
      if (hop.isEnabled() && hop.getFromStep() != null && hop.getToStep() != null) {
        hops.add(hop.getFromStep().getName());
        hops.add(hop.getToStep().getName());
      }
    }
    return diagrams.stream().filter(diagram -> diagram.hopEnds().equals(hops)).findFirst();
  }
}
