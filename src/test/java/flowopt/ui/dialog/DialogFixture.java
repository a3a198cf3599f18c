package flowopt.ui.dialog;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.profile.Profile;
import flowopt.testing.Measurements;
import flowopt.testing.Robot;
import flowopt.testing.Showcase;
import java.time.Duration;
import java.util.List;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.junit.jupiter.api.AfterEach;

/** Opens the dialog on the one display of the tests, and fails on what its listeners throw. */
abstract class DialogFixture {
  static final int MEASURE = 0;
  static final int CONSTRAIN = 1;
  static final int CHOOSE = 2;
  static final int APPLY = 3;
  static final int ADVICE = 4;

  final Display display = Desktop.display();
  final Robot robot = new Robot(display, Duration.ofSeconds(40));
  final Shell parent = robot.ask(() -> new Shell(display));
  OptimizeDialog dialog;

  FlowHolder open(Flow flow) {
    return open(new FlowHolder(flow));
  }

  FlowHolder open(FlowHolder host) {
    dialog = robot.ask(() -> new OptimizeDialog(parent, host));
    robot.act(dialog::show);
    settle();
    return host;
  }

  void settle() {
    robot.await("the worker", dialog.session::isIdle);
  }

  static Profile profile() {
    return new Measurements(Showcase.small())
        .step("in", 0, 1000, 1)
        .step("names", 0, 10, 1)
        .step("look", 1000, 1000, 8)
        .step("keep", 1000, 100, 1)
        .profile();
  }

  @AfterEach
  void close() {
    robot.act(parent::dispose);
    List<Throwable> faults = List.copyOf(Desktop.FAULTS);
    Desktop.FAULTS.clear();
    assertThat(faults).isEmpty();
  }

  void visitPages(Runnable look) {
    for (int page = MEASURE; page <= ADVICE; page++) {
      robot.tab(page);
      look.run();
    }
  }
}
