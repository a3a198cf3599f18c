package flowopt.ui.dialog;

/** One of the dialog's four tabs. */
interface Page {
  /** Brings the controls in line with the session. Only the page on show is asked to. */
  void refresh();
}
