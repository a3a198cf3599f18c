package flowopt.ui.dialog;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.testing.Showcase;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.Resource;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.junit.jupiter.api.Test;

class DialogWindowTest extends DialogFixture {
  @Test
  void everyControlStaysInsideTheSmallestWindowDespiteLongNames() {
    open(Showcase.crowd());
    robot.act(() -> dialog.shell.setSize(dialog.shell.getMinimumSize()));
    visitPages(
        () ->
            assertThat(
                    robot.ask(() -> visible().filter(c -> !fits(c)).map(Control::getData).toList()))
                .isEmpty());
  }

  private static boolean fits(Control control) {
    Rectangle own = control.getBounds();
    Rectangle room = control.getParent().getClientArea();
    return control.getData() == null
        || (own.width > 20 && own.height > 10 && own.equals(own.intersection(room)));
  }

  @Test
  void everyButtonHasAKeyOfItsOwn() {
    open(Showcase.small());
    visitPages(
        () -> {
          assertThat(
                  robot.ask(
                      () ->
                          visible()
                              .filter(
                                  control -> control instanceof Button && control.getData() != null)
                              .map(DialogWindowTest::key)
                              .toList()))
              .doesNotContainNull();
          assertThat(
                  robot.ask(
                      () -> visible().map(DialogWindowTest::key).filter(Objects::nonNull).toList()))
              .doesNotHaveDuplicates();
        });
  }

  private static String key(Control control) {
    String text =
        control instanceof Button button
            ? button.getText()
            : control instanceof Label label ? label.getText() : "";
    return Pattern.compile("&(\\w)")
        .matcher(text.toLowerCase())
        .results()
        .map(found -> found.group(1))
        .findFirst()
        .orElse(null);
  }

  @Test
  void leaksNoResource() {
    // The first dialog makes the display create its system font, colours and cursors.
    List<Object> before = resourcesAfterADialog();
    assertThat(resourcesAfterADialog()).hasSameSizeAs(before);
  }

  private List<Object> resourcesAfterADialog() {
    open(Showcase.sample());
    visitPages(() -> robot.act(dialog.shell::update));
    robot.click("dialog.close");
    return robot.ask(
        () ->
            Stream.of(display.getDeviceData().objects)
                .filter(resource -> !((Resource) resource).isDisposed())
                .toList());
  }

  private Stream<Control> visible() {
    return robot.controls().filter(Control::isVisible);
  }
}
