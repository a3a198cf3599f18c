package flowopt.report.job;

import flowopt.job.EntryTime;
import flowopt.job.JobProfile;
import flowopt.job.JobTree;
import flowopt.report.Figures;
import flowopt.report.Html;
import java.util.List;

/** A job's report as one page that loads nothing and runs no script. */
public final class JobPage {
  private JobPage() {}

  /** Its last run on a time line, and what has grown. */
  public static byte[] of(JobProfile profile) {
    ProfileText text = new ProfileText(profile);
    Html html = start(profile.tree, text.headline());
    html.element("h2", "Time line");
    html.element(
        "p",
        "Grey is a job, and orange an entry that has grown. Under an entry stands its busiest step."
            + " Of many calls, those close together share a bar.",
        "class",
        "faint");
    TimeLine.draw(profile, html);
    if (!profile.earlier.isEmpty()) {
      growth(profile, html);
    }
    html.element("h2", "Notes").list(text.notes());
    return html.toPage();
  }

  /** What each of its transformations can gain. */
  public static byte[] of(JobTree tree, PlanText text) {
    Html html = start(tree, text.headline());
    html.element("h2", "Entries").element("pre", String.join("\n", TreeText.table(tree)));
    text.sections()
        .forEach((heading, items) -> html.element("h2", heading).list(Figures.withArrows(items)));
    return html.toPage();
  }

  private static Html start(JobTree tree, List<String> headline) {
    return Html.page(tree.name(), tree.job().source()).answer(headline);
  }

  private static void growth(JobProfile profile, Html html) {
    html.element("h2", ProfileText.GROWN);
    html.element(
        "p",
        "One bar a run, from " + Times.start(profile.earlier.get(0)) + " to the last, in blue.",
        "class",
        "faint");
    trend(
        profile.job,
        "The whole job." + (profile.grown().isEmpty() ? " No entry has grown." : ""),
        html);
    profile.grown().forEach(entry -> trend(entry, new ProfileText(profile).growth(entry), html));
  }

  private static void trend(EntryTime entry, String sentence, Html html) {
    html.open("div", "class", "trend");
    TimeLine.drawHistory(entry, html);
    html.element("p", sentence).close();
  }
}
