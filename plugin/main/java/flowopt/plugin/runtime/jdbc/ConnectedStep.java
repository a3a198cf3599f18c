package flowopt.plugin.runtime.jdbc;

import flowopt.plugin.runtime.jdbc.reads.ReadingStep;
import flowopt.plugin.runtime.jdbc.writes.WritingStep;
import java.sql.PreparedStatement;

/** What a {@link StepConnection} needs of the step that it serves. */
public interface ConnectedStep extends ReadingStep, WritingStep {
  boolean isLookup(PreparedStatement statement);
}
