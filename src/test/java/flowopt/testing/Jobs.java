package flowopt.testing;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes jobs whose entries run one after the other. */
public final class Jobs {
  private Jobs() {}

  /** The settings are {@code tag=value}. */
  public static Element entry(String name, String type, String... settings) {
    return Steps.tags("entry", settings)
        .with("name", name)
        .with("type", type)
        .with("nr", "0")
        .with("draw", "Y");
  }

  public static Element run(String name, Path ktr) {
    return entry(name, "TRANS", "specification_method=filename", "filename=" + ktr);
  }

  /** Entries that run the transformation once for each of as many rows. */
  public static Element[] repeat(Path ktr, int times) throws IOException {
    Flow rows =
        Sketch.flow(
            "rows > result",
            Steps.step("rows", "RowGenerator", "limit=" + times),
            Steps.step("result", "RowsToResult"));
    Path source = Files.write(ktr.resolveSibling("rows-" + times + ".ktr"), rows.toBytes());
    return new Element[] {run("Rows", source), run("Calls", ktr).with("exec_per_row", "Y")};
  }

  public static Path write(Path file, Element... entries) throws IOException {
    return save(file, chain("job", entries));
  }

  public static Path save(Path file, Element job) throws IOException {
    return Files.writeString(file, job.toString());
  }

  public static Element chain(String name, Element... entries) {
    List<Element> all = new ArrayList<>(List.of(entry("Start", "SPECIAL", "start=Y")));
    List<Element> hops = new ArrayList<>();
    for (Element entry : entries) {
      String from = all.get(all.size() - 1).text("name");
      hops.add(
          Steps.tags("hop", "from=" + from, "to=" + entry.text("name"), "from_nr=0", "to_nr=0")
              .with("enabled", "Y")
              .with("evaluation", "Y")
              .with("unconditional", all.size() == 1 ? "Y" : "N"));
      all.add(entry);
    }
    return Element.of(
        "job", Element.leaf("name", name), Element.of("entries", all), Element.of("hops", hops));
  }
}
