package flowopt.job.copy;

import flowopt.profile.store.KettleHome;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Where versions of Kettle differ in what they put into a folder's variable. */
public final class FolderHabits {
  /** Those of Kettle 9.5, which are assumed on a machine without PDI. */
  public static final FolderHabits CURRENT = new FolderHabits(true, true);

  /** The file layer reads both forms, but a database's URL or a script takes the text as it is. */
  private final boolean escapesSpaces;

  /** Kettle 8.1 gives a transformation its job's folder as the current one. */
  final boolean givesOwnFolder;

  FolderHabits(boolean escapesSpaces, boolean givesOwnFolder) {
    this.escapesSpaces = escapesSpaces;
    this.givesOwnFolder = givesOwnFolder;
  }

  public static FolderHabits of(Path pdi) {
    return new FolderHabits(
        jar(pdi, "commons-vfs2.*").map(FolderHabits::escapesSpaces).orElse(true),
        !jar(pdi, "kettle-engine-[5-8]\\..*").isPresent());
  }

  private static Optional<File> jar(Path pdi, String pattern) {
    File[] jars = pdi.resolve("lib").toFile().listFiles((lib, name) -> name.matches(pattern));
    return jars == null ? Optional.empty() : Arrays.stream(jars).findFirst();
  }

  /** Asks the file layer itself. */
  private static boolean escapesSpaces(File jar) {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toURI().toURL()}, null)) {
      Class<?> type = loader.loadClass("org.apache.commons.vfs2.FileType");
      Class<?> names = loader.loadClass("org.apache.commons.vfs2.provider.local.LocalFileName");
      Constructor<?> name =
          names.getDeclaredConstructor(String.class, String.class, String.class, type);
      name.setAccessible(true);
      Object folder = name.newInstance("file", "", "/a b", type.getField("FOLDER").get(null));
      return !String.valueOf(names.getMethod("getURI").invoke(folder)).contains(" ");
    } catch (IOException | ReflectiveOperationException | LinkageError e) {
      return CURRENT.escapesSpaces;
    }
  }

  String spell(String url) {
    return escapesSpaces ? url : KettleHome.plain(url);
  }
}
