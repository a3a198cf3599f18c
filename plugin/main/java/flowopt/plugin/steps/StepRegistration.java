package flowopt.plugin.steps;

import flowopt.plugin.steps.filter.AdaptiveFilterMeta;
import flowopt.plugin.steps.join.AdaptiveJoinMeta;
import java.util.ArrayList;
import java.util.Arrays;
import org.pentaho.di.core.annotations.Step;
import org.pentaho.di.core.exception.KettlePluginException;
import org.pentaho.di.core.plugins.PluginRegistry;
import org.pentaho.di.core.plugins.StepPluginType;

/** For a Kettle that has these classes on its own class path, where it does not look for steps. */
public final class StepRegistration {
  private StepRegistration() {}

  /** Call once Kettle has started. An installed plugin wins, as it would in a real run. */
  public static void addIfMissing() throws KettlePluginException {
    for (Class<?> type : Arrays.asList(AdaptiveFilterMeta.class, AdaptiveJoinMeta.class)) {
      Step step = type.getAnnotation(Step.class);
      if (PluginRegistry.getInstance().findPluginWithId(StepPluginType.class, step.id()) == null) {
        StepPluginType.getInstance()
            .handlePluginAnnotation(type, step, new ArrayList<>(), true, null);
      }
    }
  }
}
