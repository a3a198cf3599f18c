package flowopt.ui.session;

import flowopt.ktr.Flow;
import flowopt.report.Audience;
import flowopt.report.Figures;

/** What the dialog's last line has to say. */
public final class Status {
  public String message = "";
  public boolean isProblem;
  public String task = "";
  public double done;

  Status() {}

  /** A failure as a sentence, without the name of the file that the user is looking at. */
  public static String words(Throwable failure, Flow flow) {
    String text = Audience.SPOON.reword(String.valueOf(failure.getMessage()));
    String file = flow.source() + ": ";
    return text.startsWith(file) ? Figures.sentence(text.substring(file.length())) : text;
  }

  public void clear() {
    inform("");
    advance("", 0);
  }

  void inform(String text) {
    message = text;
    isProblem = false;
  }

  void complain(String text) {
    message = text;
    isProblem = true;
  }

  void advance(String what, double share) {
    task = what;
    done = share;
  }
}
