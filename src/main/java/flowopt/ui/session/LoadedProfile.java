package flowopt.ui.session;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.ui.Messages;
import java.nio.file.Path;
import java.util.Optional;

/** A stored profile, fitted to the flow that the editor holds. */
final class LoadedProfile {
  private LoadedProfile() {}

  /**
   * Kettle fills in defaults as it loads, so a profile of the file may not recognize the same steps
   * in the editor. While nothing was edited, what fits the file fits them too.
   */
  static Profile read(Path file, Flow flow, Optional<Flow> saved) {
    Profile stored = Profile.read(file);
    Profile fitted = stored;
    for (Step step : stored.staleOrMissing(flow)) {
      Optional<StepProfile> measured = saved.flatMap(s -> s.find(step.name())).flatMap(stored::of);
      fitted = measured.isPresent() ? fitted.with(step, measured.get()) : fitted;
    }
    if (fitted.staleOrMissing(flow).size() == flow.steps().size()) {
      throw new BadInputException(Messages.get("measure.misfit", file));
    }
    return fitted;
  }
}
