package flowopt.plugin.kitchen;

import flowopt.profile.night.Night;
import flowopt.profile.night.Nights;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.job.JobMeta;

/**
 * The last run of each job in this Spoon. It stays out of the store, where a trial run would spoil
 * what is usual for the job.
 */
public final class SpoonNights {
  private static final Map<String, Night> LAST = new ConcurrentHashMap<>();

  private SpoonNights() {}

  static void keep(Night night) {
    LAST.put(night.place + "\n" + night.job.name, night);
  }

  /** The job's runs in the store, and then its run in this Spoon unless that is older. */
  public static List<Night> of(JobMeta meta, Path store) throws KettleException {
    String name = Objects.toString(meta.getName(), "");
    String place = TimedJob.place(meta);
    List<Night> nights = new Nights(store).of(name, place);
    Night own = LAST.get(place + "\n" + name);
    if (own != null && nights.stream().noneMatch(past -> past.started().isAfter(own.started()))) {
      nights.add(own);
    }
    return nights;
  }
}
