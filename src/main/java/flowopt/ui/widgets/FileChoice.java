package flowopt.ui.widgets;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.ui.Messages;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;

/** Asks for a file, starting in the transformation's folder. */
public final class FileChoice {
  private FileChoice() {}

  public static Optional<Path> profile(Shell shell, Flow flow) {
    return ask(dialog(shell, SWT.OPEN, flow.source(), "measure.loadTitle", "*.json"));
  }

  public static Optional<Path> log(Shell shell, String source) {
    return ask(dialog(shell, SWT.OPEN, source, "job.readLogTitle", "*.log"));
  }

  public static Optional<Path> report(Shell shell, String source) {
    FileDialog dialog = dialog(shell, SWT.SAVE, source, "dialog.exportTitle", "*.html");
    dialog.setOverwrite(true);
    dialog.setFileName(new File(source).getName().replaceFirst("(?i)\\.k(tr|jb)$", "") + ".html");
    return ask(dialog).map(FileChoice::asPage);
  }

  /** A report never takes the place of a transformation or its data. */
  public static Path asPage(Path chosen) {
    if (chosen.toString().toLowerCase(Locale.ROOT).endsWith(".html")) {
      return chosen;
    }
    Path page = Paths.get(chosen + ".html");
    if (Files.exists(page)) {
      throw new BadInputException(Messages.get("dialog.exportExists", page));
    }
    return page;
  }

  private static FileDialog dialog(
      Shell shell, int style, String source, String title, String filter) {
    FileDialog dialog = new FileDialog(shell, style);
    dialog.setText(Messages.get(title));
    dialog.setFilterExtensions(new String[] {filter, "*"});
    dialog.setFilterPath(new File(source).getParent());
    return dialog;
  }

  private static Optional<Path> ask(FileDialog dialog) {
    return Optional.ofNullable(dialog.open()).map(Paths::get);
  }
}
