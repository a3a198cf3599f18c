package flowopt.ktr;

import flowopt.BadInputException;
import flowopt.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** An immutable job as Kettle would load it: its entries, and its hops that are enabled. */
public final class JobFile {
  private final XmlDocument document;

  /** By name. An entry that is drawn several times has the settings of the first. */
  private final Map<String, Element> entries = new LinkedHashMap<>();

  private final Map<String, Set<String>> next = new HashMap<>();

  /** By its name, as Kitchen and Spoon tell. */
  public static boolean isJob(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".kjb");
  }

  public static JobFile read(Path file) {
    return parse(file.toString(), UserFiles.read(file));
  }

  /** The name stands for the file in messages. */
  public static JobFile parse(String name, byte[] content) {
    XmlDocument document = XmlDocument.parse(name, content);
    if (!document.root().is("job")) {
      throw new BadInputException(name + ": is not a job; name a .kjb saved by Spoon");
    }
    return new JobFile(document);
  }

  private JobFile(XmlDocument document) {
    this.document = document;
    for (Element entry : xml().all("entries/entry")) {
      entries.putIfAbsent(Names.key(entry.text("name")), entry);
    }
    for (Element hop : xml().all("hops/hop")) {
      String to = Names.key(hop.text("to"));
      if (hop.flagOrOn("enabled") && entries.containsKey(to)) {
        next.computeIfAbsent(Names.key(hop.text("from")), from -> new LinkedHashSet<>()).add(to);
      }
    }
  }

  /** The file, as messages name it. */
  public String source() {
    return document.name();
  }

  public Element xml() {
    return document.root();
  }

  public String name() {
    return xml().text("name");
  }

  public Optional<Element> start() {
    return entries.values().stream()
        .filter(entry -> entry.text("type").equalsIgnoreCase("SPECIAL") && entry.flag("start"))
        .findFirst();
  }

  /** The entries to which a hop leads from this one. */
  public List<Element> after(Element entry) {
    return next.getOrDefault(Names.key(entry.text("name")), Collections.emptySet()).stream()
        .map(entries::get)
        .collect(Collectors.toList());
  }

  /** The entries that hops lead to from the start, the nearest first. No other can run. */
  public List<Element> reachable() {
    List<Element> found = new ArrayList<>();
    start().ifPresent(found::add);
    Set<Element> seen = new HashSet<>(found);
    for (int i = 0; i < found.size(); i++) {
      after(found.get(i)).stream().filter(seen::add).forEach(found::add);
    }
    return found.isEmpty() ? found : found.subList(1, found.size());
  }

  /** The file's bytes, patched only where a changed copy of {@link #xml} differs. */
  public byte[] toBytes(Element changed) {
    return document.print(changed);
  }
}
