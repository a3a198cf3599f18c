package flowopt.differential.draft;

import flowopt.differential.kettle.Kettle;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What a flow finds in the folder of its parameter DATA, for any data set. */
public final class Inputs {
  private final Map<String, Function<DataSet, byte[]>> files = new TreeMap<>();
  private final Map<String, Function<DataSet, String>> tables = new TreeMap<>();

  /** A name that no file or table has. */
  public String freeName() {
    return "INPUT" + (files.size() + tables.size());
  }

  public void addFile(String name, Charset encoding, Function<DataSet, String> text) {
    files.put(name, set -> text.apply(set).getBytes(encoding));
  }

  public boolean hasFile(String name) {
    return files.containsKey(name);
  }

  /** The first script for a name counts. */
  public void addTable(String name, Function<DataSet, String> script) {
    tables.putIfAbsent(name, script);
  }

  boolean hasTables() {
    return !tables.isEmpty();
  }

  public void write(DataSet set, Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Map.Entry<String, Function<DataSet, byte[]>> file : files.entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue().apply(set));
    }
    if (hasTables()) {
      String script =
          tables.values().stream().map(table -> table.apply(set)).collect(Collectors.joining());
      Files.writeString(folder.resolve(Kettle.TABLES), script, StandardCharsets.UTF_8);
    }
  }
}
