package flowopt.profile.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one run saw of one step, summed over its copies. */
public final class StepRun implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Whether the step had more to write than its row limit. */
  public boolean cutShort;

  /** A hash of the rows of a watched source. */
  public long outputHash;

  /** A hash of the settings and connections of a watched source, with variables filled in. */
  public long setupHash;

  /** Rows written, each counted once however many steps got it. Staged runs fill the rest. */
  public long rowsWritten;

  /** Rows handed to each next step. */
  public final Map<String, Long> rowsTo = new LinkedHashMap<>();

  /** The rows that the two row times cover: main rows read, or a source's rows, less the first. */
  public long timedRows;

  public long rowCpuNanos;
  public long rowWallNanos;

  /** Wall time for set-up, the first row and the info inputs. */
  public long fixedNanos;

  /** Of the first row written; empty when there was none. */
  public final List<SeenColumn> columns = new ArrayList<>();

  /** The values of the probed field. */
  public final BitSet probed = new BitSet();

  /** About how much memory the written rows take. */
  public long bytesWritten;

  /** The main rows that a step left unread, since its time was up. */
  public long rowsLeft;

  /** Present if the step connected to a database. */
  public @Nullable Traffic traffic;

  /** For a source that was cut short, the lines of its files or the count of its query. */
  public @Nullable Long available;

  /** The step's row bound, when it resolves to a positive number. */
  public @Nullable Long rowBound;
}
