package flowopt.testing;

import flowopt.ktr.Flow;
import flowopt.profile.Basis;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.StepTimes;
import flowopt.profile.run.SeenColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A profile with chosen figures, for tests of what the planner makes of them. */
public final class Measurements {
  private final Flow flow;
  private Profile profile = Profile.EMPTY;
  private double noise;
  private Basis basis = Basis.EXACT;

  public Measurements(Flow flow) {
    this.flow = flow;
  }

  /** Applies to the steps that follow. */
  public Measurements noise(double share) {
    noise = share;
    return this;
  }

  public Measurements basis(Basis counted) {
    basis = counted;
    return this;
  }

  /** A step that names no target, with the columns that it was seen to write as "name:Type". */
  public Measurements step(String name, double in, double out, double micros, String... columns) {
    Map<String, Double> rows = new HashMap<>();
    flow.outputs(flow.step(name)).forEach(hop -> rows.put(hop.to().name(), out));
    List<SeenColumn> seen = new ArrayList<>();
    for (String column : columns) {
      seen.add(new SeenColumn(column.split(":")[0], column.split(":")[1], Set.of()));
    }
    StepTimes times =
        new StepTimes((long) (in > 0 ? in : out), micros * 1e3, micros * 1e3, 0, noise);
    profile =
        profile.with(
            flow.step(name),
            new StepProfile(new StepRows(in, out, rows, List.of(), basis), times, seen));
    return this;
  }

  public Profile profile() {
    return profile;
  }
}
