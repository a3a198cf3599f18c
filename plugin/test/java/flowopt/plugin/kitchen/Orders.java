package flowopt.plugin.kitchen;

import static flowopt.testing.Steps.with;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folder with a flow worth reordering: a slow script, and then a filter that keeps a tenth. */
public record Orders(Path folder) {
  static final int ROWS = 2_000;
  static final int KEPT = ROWS / 10;
  static final String PATH = "in > slow > keep > out";
  static final String PLAN_RUNS = "flowopt: Running a plan";

  private static final String SLOW =
      "var sum = 0; for (var i = 0; i < 800; i++) { sum += Math.floor(Math.sqrt(id + i)); }";

  /** The given steps replace those of the same name. The parameter OUT names the output. */
  public Flow flow(String paths, Step... others) throws IOException {
    Stream<String> rows = IntStream.range(0, ROWS).mapToObj(id -> id + "," + id % 10);
    Files.write(folder.resolve("in.csv"), Stream.concat(Stream.of("id,digit"), rows).toList());
    Stream<Step> own =
        Stream.of(
            with(
                Steps.csv("in", "id:Integer digit:Integer"),
                "filename=${Internal.Entry.Current.Directory}/in.csv"),
            slow(),
            Steps.filter("keep", "digit = 3"),
            with(Steps.file("out", ""), "file/name=" + folder + "/${OUT}"));
    Flow flow = Sketch.flow(paths, Stream.concat(Stream.of(others), own).toArray(Step[]::new));
    Element out = Steps.tags("parameter", "name=OUT", "default_value=out");
    Element xml = flow.xml().with("info/using_thread_priorities", "N");
    return flow.withXml(xml.update("info", info -> info.add(Element.of("parameters", out))));
  }

  static Step slow() {
    return Steps.script("slow", SLOW, "sum");
  }

  /** The flow, and then a file for each of three partitions. */
  Flow partitioned() throws IOException {
    Step parts =
        with(
            Steps.file("parts", ""),
            "file/name=" + folder.resolve("part"),
            "file/haspartno=Y",
            "partitioning/method=ModPartitioner",
            "partitioning/schema_name=thirds",
            "partitioning/field_name=id");
    Element schema = Steps.tags("partitionschema", "name=thirds");
    for (String id : List.of("a", "b", "c")) {
      schema = schema.add(Steps.tags("partition", "id=" + id));
    }
    Element schemas = Element.of("partitionschemas", schema);
    Flow flow = flow(PATH + " > parts", parts);
    return flow.withXml(flow.xml().update("info", info -> info.add(schemas)));
  }

  /** What each partition got. The files are deleted, so that a later run must write them again. */
  List<String> partitions() throws IOException {
    List<String> texts = new ArrayList<>();
    for (String id : List.of("a", "b", "c")) {
      texts.add(output("part_" + id));
      Files.delete(folder.resolve("part_" + id + ".txt"));
    }
    return texts;
  }

  public Path save(String name, Flow flow) throws IOException {
    Flow named = flow.withXml(flow.xml().with("info/name", name));
    return Files.write(folder.resolve(name + ".ktr"), named.toBytes());
  }

  public Path save(String paths, Step... others) throws IOException {
    return save("orders", flow(paths, others));
  }

  String output(String name) throws IOException {
    return Files.readString(folder.resolve(name + ".txt"));
  }

  /** What Kettle logs when the step has read so many rows. */
  static String read(String step, int rows) {
    return step + ".0 - Finished processing (I=0, O=0, R=" + rows + ",";
  }
}
