package flowopt.profile.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  private static final int SIZE = 200_000;

  @TempDir Path folder;

  private static Path put(Store store, String name, int bytes, long second) throws IOException {
    Path entry = store.entry(name, name);
    store.write(entry, new byte[bytes]);
    return Files.setLastModifiedTime(entry, FileTime.fromMillis(second * 1_000));
  }

  private static byte[] filledWith(int value) {
    byte[] content = new byte[SIZE];
    Arrays.fill(content, (byte) value);
    return content;
  }

  @Test
  void theOldestEntriesMakeRoomAndOtherFilesStay() throws IOException {
    Store store = new Store(folder, 3, 400);
    Path foreign = Files.write(folder.resolve("notes.json"), new byte[1_000]);
    Path b = put(store, "b", 10, 2);
    put(store, "a", 10, 1);
    Path c = put(store, "c", 10, 3);
    Path d = put(store, "d", 10, 4);
    assertThat(Files.list(folder)).containsExactlyInAnyOrder(foreign, b, c, d);
  }

  @Test
  void bytesAreBoundedToo() throws IOException {
    Store store = new Store(folder, 100, 400);
    for (int i = 0; i < 9; i++) {
      put(store, "flow " + i, 100, i);
    }
    assertThat(Files.list(folder)).hasSize(4).contains(store.entry("flow 8", "flow 8"));
    assertThatThrownBy(() -> put(store, "huge", 101, 0)).hasMessageContaining("quarter");
  }

  @Test
  void anyNameStaysInsideTheFolder() {
    Store store = new Store(folder);
    Path entry = store.entry("../../Übersicht: " + "x".repeat(300), "one");
    assertThat(entry.getParent()).isEqualTo(folder);
    assertThat(entry.getFileName().toString()).matches("[a-z0-9][a-z0-9-]{1,60}\\.runs\\.json");
    assertThat(store.entry("same", "one")).isNotEqualTo(store.entry("same", "two"));
  }

  @Test
  void aNewFolderIsPrivate() throws IOException {
    put(new Store(folder.resolve("new")), "a", 1, 1);
    assertThat(Files.getPosixFilePermissions(folder.resolve("new")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void aFolderThatCannotBeMadeIsOneClearLine() throws IOException {
    Store store = new Store(Files.createFile(folder.resolve("file")));
    assertThatThrownBy(() -> put(store, "a", 1, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("set FLOWOPT_STORE");
  }

  @Test
  void parallelWritersNeverShowAReaderAMixture() throws Exception {
    Store store = new Store(folder);
    Path entry = store.entry("a", "a");
    List<Callable<Boolean>> jobs =
        IntStream.range(0, 40)
            .<Callable<Boolean>>mapToObj(
                job ->
                    () -> {
                      store.write(entry, filledWith(job));
                      byte[] read = store.read(entry).orElseThrow();
                      return Arrays.equals(read, filledWith(read[0]));
                    })
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    for (Future<Boolean> whole : threads.invokeAll(jobs)) {
      assertThat(whole.get()).isTrue();
    }
    threads.shutdown();
    assertThat(Files.list(folder)).containsExactly(entry);
  }

  @Test
  void aKilledWriterLeavesAWholeEntryAndItsDraftIsSweptLater() throws Exception {
    Process writer = startWriter("");
    assertThat(writer.getInputStream().read()).isEqualTo('.');
    writer.destroyForcibly().waitFor();
    Store store = new Store(folder);
    Path entry = store.entry("a", "a");
    byte[] read = store.read(entry).orElseThrow();
    assertThat(read).isEqualTo(filledWith(read[0]));

    Files.createFile(folder.resolve(".flowopt-1f.tmp"));
    for (Path file : Files.list(folder).toList()) {
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }
    Path inUse = Files.createFile(folder.resolve(".flowopt-2e.tmp"));
    store.write(entry, read);
    assertThat(Files.list(folder)).containsExactlyInAnyOrder(entry, inUse);
  }

  /** A limit on the size of files fails a write half way, as a full disk does. */
  @Test
  void aWriterOutOfSpaceLeavesTheOldEntry() throws Exception {
    Store store = new Store(folder);
    Path entry = put(store, "a", 10, 1);
    Process writer = startWriter("ulimit -f 100; ");
    assertThat(new String(writer.getErrorStream().readAllBytes())).contains("cannot be written");
    assertThat(Files.list(folder)).containsExactly(entry);
    assertThat(entry).hasSize(10);
  }

  private Process startWriter(String limits) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String path = System.getProperty("java.class.path");
    String main = Writer.class.getName();
    return new ProcessBuilder(
            "sh",
            "-c",
            limits + "exec \"$@\"",
            "sh",
            java,
            "-XX:-UsePerfData",
            "-cp",
            path,
            main,
            folder.toString())
        .start();
  }

  static final class Writer {
    public static void main(String[] args) {
      Store store = new Store(Path.of(args[0]));
      for (int i = 0; i < 10_000; i++) {
        store.write(store.entry("a", "a"), filledWith(i));
        System.out.print('.');
        System.out.flush();
      }
    }
  }
}
