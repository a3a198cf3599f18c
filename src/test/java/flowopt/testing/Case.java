package flowopt.testing;

import flowopt.ktr.Flow;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A small transformation from the folder {@code cases}. A trap has a tempting rewrite that is
 * wrong, in a {@code .naive.ktr}. A gain names a step that must end up ahead of another.
 */
public record Case(String name, Path folder, boolean isTrap, String mover, String passed) {
  public static List<Case> all() throws IOException, URISyntaxException {
    Path list = Path.of(Case.class.getResource("/cases/cases.tsv").toURI());
    return Files.readAllLines(list).stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .map(row -> new Case(row[0], list.getParent(), row[1].equals("trap"), row[3], row[4]))
        .toList();
  }

  public static List<Case> gains() throws IOException, URISyntaxException {
    return all().stream().filter(example -> !example.isTrap).toList();
  }

  public Path file() {
    return folder.resolve(name + ".ktr");
  }

  public Path naive() {
    return folder.resolve(name + ".naive.ktr");
  }

  public Flow optimized() {
    return Sketch.optimized(Flow.read(file()));
  }

  @Override
  public String toString() {
    return name;
  }
}
