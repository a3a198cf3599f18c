package flowopt.plugin.spoon;

import flowopt.BadInputException;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.plugin.memory.ExactXml;
import flowopt.ui.Messages;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.variables.Variables;
import org.pentaho.di.core.vfs.KettleVFS;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.trans.TransMeta;
import org.w3c.dom.Document;

/** Takes a transformation from Kettle's objects to a flow, and back. */
public final class OpenFlow {
  private OpenFlow() {}

  /** As it stands, with what has not been saved. Without a file it goes by its name. */
  public static Flow of(TransMeta meta) {
    try {
      byte[] xml = (XMLHandler.getXMLHeader() + ExactXml.of(meta)).getBytes(StandardCharsets.UTF_8);
      return Flow.parse(hasFile(meta) ? location(meta) : Const.NVL(meta.getName(), "unnamed"), xml);
    } catch (KettleException e) {
      throw new BadInputException(Messages.get("spoon.noXml", meta.getName()), e);
    }
  }

  /** A repository may put its own path into the file name. */
  static boolean hasFile(TransMeta meta) {
    return meta.getObjectId() == null && !Const.NVL(meta.getFilename(), "").isEmpty();
  }

  /** Spoon spells local files both as paths and as URLs, whose escapes only VFS knows. */
  private static String location(TransMeta meta) throws KettleException {
    String name = meta.environmentSubstitute(meta.getFilename());
    return name.startsWith("file:") ? KettleVFS.getFilename(KettleVFS.getFileObject(name)) : name;
  }

  /** The values that this Spoon has for the flow's variables, and last had for its parameters. */
  static Map<String, String> variables(TransMeta meta, Flow flow) {
    Map<String, String> values = new HashMap<>();
    Set<String> names = new HashSet<>();
    addVariables(flow.xml(), names);
    for (String name : names) {
      // A run finds its own folder from the file, if there is one.
      if (!(name.startsWith(Const.INTERNAL_VARIABLE_PREFIX + ".") && hasFile(meta))) {
        values.compute(name, (key, old) -> meta.getVariable(name));
      }
    }
    for (String name : meta.listParameters()) {
      values.remove(name);
      try {
        if (!Const.NVL(meta.getParameterValue(name), "").isEmpty()) {
          values.put(name, meta.getParameterValue(name));
        }
      } catch (KettleException e) {
        throw new IllegalStateException(e);
      }
    }
    return values;
  }

  /** Kettle's own search takes five times as long as writing the XML. */
  private static void addVariables(Element xml, Set<String> names) {
    names.addAll(flowopt.ktr.Variables.namedIn(xml.text()));
    xml.children().forEach(child -> addVariables(child, names));
  }

  /**
   * The flow as a transformation that has never been saved. It is placed beside the original, so
   * that relative paths hold, under a name that saving it will overwrite nothing with.
   */
  static TransMeta copy(TransMeta original, Flow asOpen, Flow flow, Predicate<TransMeta> isOpen) {
    for (Step step : asOpen.steps()) {
      Optional<String> loss = HeldSteps.loss(original, asOpen, step);
      if (loss.isPresent()) {
        throw new BadInputException(Messages.get("spoon.cannotCopy", step, loss.get()));
      }
    }
    try {
      Document xml =
          XMLHandler.loadXMLFile(new ByteArrayInputStream(flow.toBytes()), null, false, false);
      TransMeta copy = new TransMeta();
      copy.loadXML(
          XMLHandler.getSubNode(xml, TransMeta.XML_TAG),
          hasFile(original) ? flow.source() : null,
          original.getMetaStore(),
          original.getRepository(),
          true,
          new Variables(),
          null);
      copy.setRepositoryDirectory(original.getRepositoryDirectory());
      copy.copyParametersFrom(original);
      int attempt = 1;
      do {
        String number = attempt == 1 ? "" : "-" + attempt;
        if (hasFile(original)) {
          copy.setFilename(
              flow.source().replaceFirst("(?i)\\.ktr$", "") + ".optimized" + number + ".ktr");
        } else {
          copy.setName(Messages.get("spoon.copyName", original.getName()) + number);
        }
        attempt++;
      } while (isOpen.test(copy) || exists(copy, original.getRepository()));
      copy.setChanged();
      return copy;
    } catch (KettleException e) {
      throw new IllegalStateException("Kettle cannot load the plan for " + flow.source(), e);
    }
  }

  private static boolean exists(TransMeta copy, @Nullable Repository repository)
      throws KettleException {
    if (hasFile(copy)) {
      return KettleVFS.fileExists(copy.getFilename());
    }
    return repository != null
        && repository.exists(
            copy.getName(), copy.getRepositoryDirectory(), copy.getRepositoryElementType());
  }
}
