package flowopt.plugin.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import flowopt.profile.engine.Pdi;
import flowopt.profile.run.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.KettleEnvironment;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettlePluginException;
import org.pentaho.di.core.logging.KettleLogStore;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaAndData;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaFactory;

/**
 * Real Kettle inside this JVM, with a home folder of its own, and short ways to say things to it.
 */
public final class LocalKettle {
  private static boolean started;

  private LocalKettle() {}

  public static synchronized void start() {
    if (started) {
      return;
    }
    try {
      Path home = Files.createTempDirectory("flowopt-kettle");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Scratch.delete(home.toFile())));
      System.setProperty("KETTLE_HOME", home.toString());
      // The one file needed from that folder. Others in it would start an official PDI's Karaf.
      Path encoders =
          Pdi.require(null).home().resolve("classes/kettle-password-encoder-plugins.xml");
      if (Files.exists(encoders)) {
        System.setProperty("KETTLE_PASSWORD_ENCODER_PLUGINS_FILE", encoders.toString());
      }
      System.setProperty("org.apache.logging.log4j.level", "OFF");
      PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
      KettleLogStore.OriginalSystemOut = nowhere;
      KettleLogStore.OriginalSystemErr = nowhere;
      KettleEnvironment.init(false);
      StepRegistration.addIfMissing();
      started = true;
    } catch (IOException | KettleException e) {
      throw new IllegalStateException(e);
    }
  }

  /** From {@code "id:Integer name:String:lazy"}. Lazy fields are as CSV file input makes them. */
  public static RowMetaInterface layout(String fields) {
    start();
    RowMetaInterface layout = new RowMeta();
    try {
      for (String field : fields.split(" ")) {
        String[] parts = field.split(":");
        ValueMetaInterface meta =
            ValueMetaFactory.createValueMeta(
                parts[0], ValueMetaFactory.getIdForValueMeta(parts[1]));
        if (Arrays.asList(parts).contains("lazy")) {
          meta.setStringEncoding(UTF_8.name());
          meta.setConversionMask(meta.isDate() ? "yyyy-MM-dd" : meta.isNumeric() ? "#.#" : null);
          meta.setStorageMetadata(
              ValueMetaFactory.cloneValueMeta(meta, ValueMetaInterface.TYPE_STRING));
          meta.setStorageType(ValueMetaInterface.STORAGE_TYPE_BINARY_STRING);
        }
        meta.setSortedDescending(Arrays.asList(parts).contains("descending"));
        meta.setCaseInsensitive(Arrays.asList(parts).contains("anycase"));
        layout.addValueMeta(meta);
      }
    } catch (KettlePluginException e) {
      throw new IllegalStateException(e);
    }
    return layout;
  }

  /** A field against a constant, with the function as Kettle's editor shows it. */
  public static Condition test(String field, String function, Object constant) {
    start();
    try {
      return new Condition(
          field, Condition.getFunction(function), null, new ValueMetaAndData("constant", constant));
    } catch (Exception e) {
      // Only later versions of Kettle declare one.
      throw new IllegalArgumentException(e);
    }
  }
}
