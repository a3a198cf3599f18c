package flowopt.testing;

import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.tags;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A job with every kind of call, over several folders. Each transformation appends to a file in
 * ${OUT} the folders that it sees.
 *
 * <pre>
 * top:   Rows, Calls (for each row), Sub
 * sub:   Outer
 * outer: one > map (a mapping) > each (an executor) ; one > nested (a job executor)
 * inner: Leaf
 * </pre>
 */
public final class NestedJob {
  public static final int CALLS = 12;
  public static final int ROWS = 3;

  /** For each row in the mapping. */
  public static final int DELAY_MILLIS = 150;

  private static final String HERE = "${Internal.Entry.Current.Directory}/";
  private static final String FOLDERS = HERE + " ${Internal.Transformation.Filename.Directory}";
  private static final String JOB_FOLDER = " ${Internal.Job.Filename.Directory}";

  private NestedJob() {}

  /** Returns the outermost job. */
  public static Path write(Path folder) throws IOException {
    Step one = step("one", "RowGenerator", "limit=1");
    save(folder, "small", "one > seen > small", one);
    save(folder, "sub/flows/child", "one > seen > child", one);
    save(folder, "sub/inner/leaf", "one > seen > leaf", one);
    save(
        folder,
        "sub/flows/mapping",
        "entry > wait > seen > mapping > exit",
        step("entry", "MappingInput"),
        Steps.script(
            "wait", "java.lang.Thread.sleep(" + DELAY_MILLIS + "); var slept = 1;", "slept"),
        step("exit", "MappingOutput"));
    save(
        folder,
        "sub/flows/outer",
        "few > map > each; few > nested; few > seen > outer",
        step("few", "RowGenerator", "limit=" + ROWS, "distribute=N"),
        Steps.with(
            call("map", "Mapping", "mapping.ktr"),
            "mappings/input/mapping/main_path=Y",
            "mappings/output/mapping/main_path=Y",
            "mappings/parameters/inherit_all_vars=Y"),
        call("each", "TransExecutor", "child.ktr"),
        Steps.with(call("nested", "JobExecutor", "../inner/inner.kjb"), "group_size=" + ROWS));
    job(folder, "sub/inner/inner", entry("Leaf", "TRANS", "leaf.ktr"));
    job(folder, "sub/sub", entry("Outer", "TRANS", "flows/outer.ktr"));
    Element[] calls = Jobs.repeat(folder.resolve("small.ktr"), CALLS);
    return job(folder, "top", calls[0], calls[1], entry("Sub", "JOB", "sub/sub.kjb"));
  }

  private static Element entry(String name, String type, String file) {
    return Jobs.entry(name, type, "specification_method=filename", "filename=" + HERE + file);
  }

  private static Step call(String name, String type, String file) {
    return step(
        name,
        type,
        "specification_method=filename",
        "filename=" + HERE + file,
        "group_size=1",
        "parameters/inherit_all_vars=Y");
  }

  private static Path job(Path folder, String path, Element... entries) throws IOException {
    Path file = folder.resolve(path + ".kjb");
    return Jobs.save(file, Jobs.chain(path.replaceFirst(".*/", ""), entries));
  }

  private static void save(Path folder, String path, String paths, Step... own) throws IOException {
    String name = path.replaceFirst(".*/", "");
    List<Step> steps = new ArrayList<>(List.of(own));
    Element field =
        tags(
            "field",
            "name=folders",
            "type=String",
            "variable=" + FOLDERS + (name.matches("mapping|child") ? "" : JOB_FOLDER));
    steps.add(Step.create("seen", "GetVariable", Element.of("fields", field)));
    steps.add(Steps.with(Steps.file(name, "folders"), "header=N", "file/append=Y"));
    Flow flow = Sketch.flow(paths, steps.toArray(Step[]::new));
    Path file = folder.resolve(path + ".ktr");
    Files.createDirectories(file.getParent());
    Files.write(file, flow.withXml(flow.xml().with("info/name", name)).toBytes());
  }
}
