package flowopt.plugin.steps;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.errorhandling.Stream;
import org.pentaho.di.trans.step.errorhandling.StreamIcon;
import org.pentaho.di.trans.step.errorhandling.StreamInterface;
import org.pentaho.di.trans.step.errorhandling.StreamInterface.StreamType;

/** A setting that names another step, and follows it when Spoon renames or replaces it. */
public final class StepLink {
  private final StreamInterface stream;

  public StepLink(StreamType type, StreamIcon icon) {
    this(new Stream(type, null, "", icon, null));
  }

  private StepLink(StreamInterface stream) {
    this.stream = stream;
  }

  public StepLink copy() {
    return new StepLink(new Stream(stream));
  }

  /** The link as Spoon sees it. Kettle tells streams apart by their descriptions. */
  public StreamInterface describedAs(String description) {
    stream.setDescription(description);
    return stream;
  }

  /** Empty if unset. */
  public String name() {
    return Const.NVL(stream.getStepname(), Const.NVL((String) stream.getSubject(), ""));
  }

  public void setName(@Nullable String name) {
    stream.setSubject(name);
    stream.setStepMeta(null);
  }

  public void resolve(List<StepMeta> steps) {
    String name = name();
    stream.setSubject(name);
    stream.setStepMeta(name.isEmpty() ? null : StepMeta.findStep(steps, name));
  }

  /** Null if unset, or if no step has the name. */
  public @Nullable StepMeta step() {
    return stream.getStepMeta();
  }

  public boolean isAmong(String[] stepNames) {
    return Const.indexOfString(name(), stepNames) >= 0;
  }
}
