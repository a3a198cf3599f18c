package flowopt.profile;

import flowopt.UserFiles;
import flowopt.analysis.Marks;
import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.profile.run.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The measurements of one flow. Each step is filed under its name with a fingerprint of its
 * settings, so an edit to one step leaves the others' measurements in use. Immutable.
 */
public final class Profile {
  public static final Profile EMPTY =
      new Profile(OptionalLong.empty(), Collections.emptyList(), Collections.emptyList());

  /** A step that the run knew of. It has no measurements if it was captured or out of reach. */
  public static final class Entry {
    public final String name;
    public final String type;
    public final String fingerprint;
    public final @Nullable StepProfile measured;

    /** Why the engine would not run it. The file does not keep this. */
    public final @Nullable Refusal refusal;

    Entry(String name, String type, String fingerprint, @Nullable StepProfile measured) {
      this(name, type, fingerprint, measured, null);
    }

    Entry(Step step, @Nullable StepProfile measured) {
      this(step, measured, null);
    }

    public Entry(Step step, @Nullable StepProfile measured, @Nullable Refusal refusal) {
      this(step.name(), step.type(), Settings.fingerprint(step), measured, refusal);
    }

    private Entry(
        String name,
        String type,
        String fingerprint,
        @Nullable StepProfile measured,
        @Nullable Refusal refusal) {
      this.name = name;
      this.type = type;
      this.fingerprint = fingerprint;
      this.measured = measured;
      this.refusal = refusal;
    }
  }

  private final OptionalLong sample;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final List<JointCounts> jointCounts;
  private final List<String> remarks;

  public Profile(OptionalLong sample, Collection<Entry> entries, List<JointCounts> jointCounts) {
    this(sample, entries, jointCounts, Collections.emptyList());
  }

  private Profile(
      OptionalLong sample,
      Collection<Entry> entries,
      List<JointCounts> jointCounts,
      List<String> remarks) {
    this.remarks = Collections.unmodifiableList(new ArrayList<>(remarks));
    this.sample = sample;
    entries.forEach(entry -> this.entries.put(Names.key(entry.name), entry));
    this.jointCounts = Collections.unmodifiableList(new ArrayList<>(jointCounts));
  }

  public static Profile read(Path file) {
    return parse(file.toString(), UserFiles.read(file));
  }

  /** The name stands for the file in messages. */
  public static Profile parse(String name, byte[] json) {
    return ProfileReader.read(name, json);
  }

  /** Where a flow's profile is kept unless the user names a place: F.profile.json for F.ktr. */
  public static Path besides(Path flow) {
    String name = String.valueOf(flow.getFileName()).replaceFirst("(?i)\\.ktr$", "");
    return flow.resolveSibling(name + ".profile.json");
  }

  public byte[] toBytes() {
    return ProfileWriter.write(this);
  }

  /** Empty if the step was not run, is new, or has other settings now. It hashes the settings. */
  public Optional<StepProfile> of(Step step) {
    return fitting(step).map(entry -> entry.measured);
  }

  /** The steps that are new or have changed. A step that was known but not run is neither. */
  public List<Step> staleOrMissing(Flow flow) {
    return flow.steps().stream()
        .filter(step -> !fitting(step).isPresent())
        .collect(Collectors.toList());
  }

  /** The most rows read from a main source; empty if every source was read to its end. */
  public OptionalLong sample() {
    return sample;
  }

  public List<JointCounts> jointCounts() {
    return jointCounts;
  }

  public Profile withJointCounts(List<JointCounts> tables) {
    return new Profile(sample, entries.values(), tables, remarks);
  }

  /** Sentences on how the figures were got, where that limits what they show. */
  public List<String> remarks() {
    return remarks;
  }

  public Profile withRemark(String sentence) {
    List<String> more = new ArrayList<>(remarks);
    more.add(sentence);
    return new Profile(sample, entries.values(), jointCounts, more);
  }

  /** A copy in which the step, as it is now, has these measurements. */
  public Profile with(Step step, StepProfile measured) {
    return with(new Entry(step, measured));
  }

  public Profile with(Entry entry) {
    List<Entry> more = new ArrayList<>(entries.values());
    more.add(entry);
    return new Profile(sample, more, jointCounts, remarks);
  }

  /** Adds a pin for each step whose query was found, while measuring, to be able to write. */
  public Marks pinWriters(Marks marks) {
    Marks all = marks;
    for (Entry entry : entries.values()) {
      all = entry.refusal != null && entry.refusal.writesRows ? all.pin(entry.name) : all;
    }
    return all;
  }

  public Collection<Entry> entries() {
    return entries.values();
  }

  private Optional<Entry> fitting(Step step) {
    return Optional.ofNullable(entries.get(step.key()))
        .filter(entry -> entry.fingerprint.equals(Settings.fingerprint(step)));
  }
}
