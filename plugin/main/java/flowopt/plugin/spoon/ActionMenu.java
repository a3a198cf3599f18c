package flowopt.plugin.spoon;

import flowopt.BadInputException;
import flowopt.ui.Messages;
import flowopt.ui.dialog.OptimizeDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.ui.spoon.ISpoonMenuController;
import org.pentaho.di.ui.spoon.Spoon;
import org.pentaho.ui.xul.XulDomContainer;
import org.pentaho.ui.xul.XulException;
import org.pentaho.ui.xul.components.XulMenuitem;
import org.pentaho.ui.xul.dom.Document;
import org.pentaho.ui.xul.impl.AbstractXulEventHandler;

/** Adds the dialog and the canvas's switch to Spoon's Action menu. */
public final class ActionMenu extends AbstractXulEventHandler implements ISpoonMenuController {
  private static final String OVERLAY = "flowopt/plugin/spoon/action-menu.xul";

  @Override
  public String getName() {
    return "flowopt";
  }

  static void install() throws KettleException {
    XulDomContainer container = Spoon.getInstance().getMainSpoonContainer();
    container.registerClassLoader(ActionMenu.class.getClassLoader());
    try {
      container.loadOverlay(OVERLAY, Messages.bundle());
    } catch (XulException e) {
      throw new KettleException("flowopt cannot add its menu items", e);
    }
    ActionMenu menu = new ActionMenu();
    container.addEventHandler(menu);
    Spoon.getInstance().addSpoonMenuController(menu);
    menu.updateMenu(container.getDocumentRoot());
  }

  @Override
  public void updateMenu(Document menus) {
    boolean none = Spoon.getInstance().getActiveTransformation() == null;
    menus.getElementById("flowopt-optimize").setDisabled(none);
    menus.getElementById("flowopt-job").setDisabled(Spoon.getInstance().getActiveJob() == null);
    XulMenuitem shares = (XulMenuitem) menus.getElementById("flowopt-shares");
    shares.setDisabled(none);
    shares.setSelected(ShareOverlay.isOn());
  }

  /** Called by the overlay. */
  public void optimize() {
    Spoon spoon = Spoon.getInstance();
    TransMeta meta = spoon.getActiveTransformation();
    if (meta != null) {
      try {
        new OptimizeDialog(spoon.getShell(), new SpoonHost(spoon, meta)).run();
      } catch (BadInputException e) {
        complain("spoon.cannotOpen", String.valueOf(e.getMessage()));
      }
    }
  }

  /** Called by the overlay. */
  public void profileJob() {
    Spoon spoon = Spoon.getInstance();
    JobMeta meta = spoon.getActiveJob();
    if (meta != null) {
      try {
        OpenJob.profile(spoon, meta);
      } catch (BadInputException e) {
        complain("spoon.cannotProfile", String.valueOf(e.getMessage()));
      }
    }
  }

  /** Called by the overlay. */
  public void toggleShares() {
    ShareOverlay.setOn(!ShareOverlay.isOn());
    Spoon.getInstance().refreshGraph();
    updateMenu(document);
  }

  static void complain(String titleKey, String message) {
    MessageDialog.openWarning(
        Spoon.getInstance().getShell(), Messages.get(titleKey), Messages.literal(message));
  }
}
