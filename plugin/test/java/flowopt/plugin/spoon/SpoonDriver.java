package flowopt.plugin.spoon;

import flowopt.testing.Robot;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.events.MouseEvent;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.pentaho.di.core.extension.ExtensionPointPluginType;
import org.pentaho.di.core.plugins.PluginRegistry;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.job.Job;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.repository.RepositoryDirectoryInterface;
import org.pentaho.di.repository.RepositoryObjectType;
import org.pentaho.di.repository.filerep.KettleFileRepository;
import org.pentaho.di.repository.filerep.KettleFileRepositoryMeta;
import org.pentaho.di.trans.TransHopMeta;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.ui.spoon.Spoon;
import org.pentaho.di.ui.spoon.trans.TransGraph;

/**
 * Starts real Spoon and works it from a second thread. It judges nothing: what it sees goes into
 * files for {@link SpoonTest}. Of flowopt it has only what Spoon finds in the plugin's folder.
 */
public final class SpoonDriver {
  private static final String OPTIMIZE = "Optimize transformation...";

  private final Path folder;
  private final Spoon spoon;
  private final Robot robot;

  private SpoonDriver(Path folder, Spoon spoon) {
    this.folder = folder;
    this.spoon = spoon;
    robot = new Robot(spoon.getDisplay(), Duration.ofSeconds(90));
  }

  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[0]);
    SpoonScript.run(
        folder,
        spoon -> {
          SpoonDriver driver = new SpoonDriver(folder, spoon);
          driver.optimizeTheSample();
          driver.openAnUnsavedFlowsPlanInANewTab();
          driver.tickAdaptiveSteps();
          driver.undoEveryKindOfEdit();
          driver.profileAJob();
          driver.optimizeInARepository();
        });
  }

  private void optimizeTheSample() throws Exception {
    robot.await("the sample", () -> spoon.getActiveTransGraph() != null);
    TransMeta meta = robot.ask(spoon::getActiveTransformation);
    robot.act(() -> meta.setShowDialog(false));
    robot.act(() -> meta.setAlwaysShowRunOptions(false));
    pick("Action", "Run\t");
    TransGraph graph = robot.ask(spoon::getActiveTransGraph);
    robot.await(
        "the run", () -> graph.trans != null && graph.trans.isFinished() && !graph.isRunning());
    pickForStep("Filter dates", "Optimizer marks", "Runs before", "Extract date");
    note("cycle", robot.dismiss("The mark was not added"));
    pickForStep("Lookup total sales", "Optimizer marks", "Pin in place");
    robot.await("the pin", meta::hasChanged);

    pick("Action", OPTIMIZE);
    note("not-run", robot.read("measure.notRunList", "Report output"));
    robot.click("measure.lastRun");
    robot.read("dialog.basis", "last run");
    note("last-run", robot.read("costs", "Bottleneck"));
    robot.type("OUTPUT_DIR", folder.resolve("touched").toString());
    robot.click("measure.start");
    robot.await("Kettle to start", () -> ProcessHandle.current().children().findAny().isPresent());
    robot.click("dialog.cancel");
    robot.await("Kettle to end", () -> ProcessHandle.current().children().findAny().isEmpty());
    robot.type("run.sample", "5000");
    robot.click("measure.start");
    robot.read("dialog.basis", "a profiling run");
    note("costs", robot.read("costs", "Bottleneck"));

    robot.tab(1);
    robot.choose("mark.step", "Lookup region");
    robot.choose("mark.later", "Sentiment analysis");
    robot.click("mark.add");
    note("marks", robot.read("marks", "runs before"));
    robot.tab(3);
    robot.click("apply.check");
    note("check", robot.read("apply.findings", "beyond the noise"));
    robot.click("apply.inPlace");
    robot.awaitClosed();
    robot.await("Kettle to end", () -> ProcessHandle.current().children().findAny().isEmpty());
    note("canvas.shown", canvas(graph));
    for (String state : List.of("hidden", "shown-again")) {
      pick("Action", "Show each step's share");
      note("canvas." + state, canvas(graph));
    }
    undoAndRedo("sample", meta);

    robot.act(() -> meta.findStep("Sentiment analysis").setName("Mood"));
    save(meta);
  }

  private void openAnUnsavedFlowsPlanInANewTab() throws Exception {
    TransMeta meta = openUnsaved(folder.resolve("unsaved.ktr"));
    pick("Action", OPTIMIZE);
    robot.tab(3);
    robot.click("apply.checkFirst");
    robot.click("apply.newTab");
    robot.awaitClosed();
    snapshot("unsaved.original", meta);
    snapshot("unsaved.copy", robot.ask(spoon::getActiveTransformation));
  }

  private void tickAdaptiveSteps() throws Exception {
    TransMeta meta = new TransMeta(folder.resolve("adaptive.ktr").toString());
    robot.act(() -> spoon.addTransGraph(meta));
    pick("Action", OPTIMIZE);
    robot.tab(2);
    note("moves.unticked", robot.read("choose.moves", " of work."));
    robot.click("choose.adaptive");
    note("moves.ticked", robot.read("choose.moves", "Adaptive filter"));
    robot.tab(3);
    robot.click("apply.check");
    note("check.ticked", robot.read("apply.findings", "beyond the noise"));
    robot.click("apply.inPlace");
    robot.awaitClosed();
    save(meta);
  }

  /** The user has just deleted a hop, which Spoon is apt to undo along with a deletion of steps. */
  private void undoEveryKindOfEdit() throws Exception {
    TransMeta meta = openUnsaved(folder.resolve("edits.ktr"));
    TransHopMeta last = meta.getTransHop(meta.nrTransHops() - 1);
    robot.act(() -> spoon.delHop(meta, last));
    snapshot("edits.before", meta);
    PluginRegistry registry = PluginRegistry.getInstance();
    ClassLoader plugin =
        registry.getClassLoader(
            registry.getPlugin(ExtensionPointPluginType.class, "FlowoptActionMenu"));
    Class<?> flow = plugin.loadClass("flowopt.ktr.Flow");
    Method read = flow.getMethod("read", Path.class);
    Method apply =
        plugin
            .loadClass("flowopt.plugin.spoon.LiveChange")
            .getMethod("apply", TransMeta.class, flow, flow);
    Object from = read.invoke(null, folder.resolve("edits.ktr"));
    Object to = read.invoke(null, folder.resolve("edits.wanted.ktr"));
    onUi(() -> apply.invoke(null, meta, from, to));
    robot.act(() -> spoon.setUndoMenu(meta));
    undoAndRedo("edits", meta);
  }

  /** The result first goes to a new tab, whose first name is taken, and then in place. */
  private void optimizeInARepository() throws Exception {
    Path root = Files.createDirectory(folder.resolve("repository"));
    Repository repository = new KettleFileRepository();
    repository.init(
        new KettleFileRepositoryMeta("KettleFileRepository", "files", "", root.toString()));
    repository.connect("", "");
    RepositoryDirectoryInterface etl =
        repository.createRepositoryDirectory(repository.loadRepositoryDirectoryTree(), "etl");
    for (String name : List.of("tweets", "tweets optimized")) {
      TransMeta stored = new TransMeta(folder.resolve("original.ktr").toString());
      stored.setName(name);
      stored.setRepositoryDirectory(etl);
      repository.save(stored, "", null, true);
    }
    TransMeta meta =
        onUi(
            () -> {
              spoon.setRepository(repository);
              spoon.loadObjectFromRepository(
                  "tweets", RepositoryObjectType.TRANSFORMATION, etl, null);
              return spoon.getActiveTransformation();
            });

    pick("Action", OPTIMIZE);
    robot.tab(3);
    robot.click("apply.checkFirst");
    robot.click("apply.newTab");
    robot.awaitClosed();
    snapshot("stored.copy", robot.ask(spoon::getActiveTransformation));

    robot.act(() -> spoon.addTransGraph(meta));
    pick("Action", OPTIMIZE);
    robot.type("DATA_DIR", folder.resolve("twitter/data").toString());
    robot.type("OUTPUT_DIR", folder.resolve("touched").toString());
    robot.tab(3);
    robot.click("apply.inPlace");
    note("applied", robot.read("apply.findings", "Done"));
    robot.click("dialog.close");
    robot.awaitClosed();
    save(meta);
  }

  /** A hash of what Spoon paints. */
  private String canvas(TransGraph graph) {
    return robot.ask(
        () -> {
          Image image = graph.getTransformationImage(spoon.getDisplay(), 1600, 600, 1f);
          int hash = Arrays.hashCode(image.getImageData().data);
          image.dispose();
          return Integer.toString(hash);
        });
  }

  private void save(TransMeta meta) {
    robot.await("a change", meta::hasChanged);
    pick("File", "Save\t");
    robot.await("the save", () -> !meta.hasChanged());
  }

  private void undoAndRedo(String name, TransMeta meta) throws Exception {
    snapshot(name + ".applied", meta);
    pick("Edit", "Undo");
    snapshot(name + ".undone", meta);
    pick("Edit", "Redo");
    snapshot(name + ".redone", meta);
  }

  private TransMeta openUnsaved(Path file) throws Exception {
    TransMeta meta = new TransMeta(file.toString());
    meta.setFilename(null);
    meta.setName(file.getFileName().toString().replace(".ktr", ""));
    robot.act(() -> spoon.addTransGraph(meta));
    return meta;
  }

  private void profileAJob() throws Exception {
    robot.act(() -> spoon.openFile(folder.resolve("job/top.kjb").toString(), false));
    robot.await("the job", () -> spoon.getActiveJob() != null);
    pick("Action", "Profile job");
    note("job.before", robot.read("job.headline", "No run") + robot.read("job.notes", "OUT"));
    robot.click("dialog.close");
    robot.awaitClosed();

    JobMeta meta = robot.ask(spoon::getActiveJob);
    meta.setVariable("OUT", folder.toString());
    Job job = new Job(null, meta);
    job.shareVariablesWith(meta);
    job.run();
    pick("Action", "Profile job");
    note("job.after", robot.read("job.basis", "Longest") + robot.read("job.notes", "run"));
    robot.click("dialog.close");
    robot.awaitClosed();
  }

  private void pick(String... path) {
    robot.pick(robot.ask(() -> spoon.getShell().getMenuBar()), path);
  }

  private void pickForStep(String name, String... path) {
    TransGraph graph = robot.ask(spoon::getActiveTransGraph);
    StepMeta step = graph.getTransMeta().findStep(name);
    Event click = new Event();
    click.widget = graph;
    click.button = 3;
    click.x = step.getLocation().x + 8;
    click.y = step.getLocation().y + 8;
    robot.act(() -> graph.mouseDown(new MouseEvent(click)));
    Object manager =
        graph
            .getXulDomContainer()
            .getDocumentRoot()
            .getElementById("trans-graph-entry")
            .getManagedObject();
    Menu menu = ((MenuManager) manager).getMenu();
    robot.pick(menu, path);
    robot.act(() -> menu.setVisible(false));
  }

  private void snapshot(String name, TransMeta meta) throws Exception {
    Files.writeString(
        folder.resolve(name + ".ktr"), XMLHandler.getXMLHeader() + onUi(meta::getXML));
  }

  private void note(String name, String text) throws Exception {
    Files.writeString(folder.resolve(name + ".txt"), text);
  }

  private <T> T onUi(Callable<T> action) {
    return robot.ask(
        () -> {
          try {
            return action.call();
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        });
  }
}
