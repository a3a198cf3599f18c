package flowopt.plugin.engine;

import java.io.IOException;
import java.util.Optional;
import org.apache.commons.vfs2.FileObject;
import org.apache.commons.vfs2.RandomAccessContent;
import org.apache.commons.vfs2.util.RandomAccessMode;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.vfs.KettleVFS;
import org.pentaho.di.resource.ResourceEntry;
import org.pentaho.di.resource.ResourceReference;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;

/** Estimates the lines of text files in a time that does not grow with their size. */
final class LineCount {
  /** Spread over the file, since lines grow as ids and sorted keys do. */
  private static final int WINDOWS = 32;

  private static final int WINDOW_BYTES = 32 << 10;

  /** Further files are taken to have lines as long as these. */
  private static final int FILES_READ = 16;

  private long bytesRead;
  private long lineEnds;

  private LineCount() {}

  /** Empty when the files are not known before the run, or cannot be read at random. */
  static Optional<Long> ofFilesReadBy(StepMeta step, TransMeta flow) {
    LineCount count = new LineCount();
    double lines = 0;
    int files = 0;
    try {
      for (ResourceReference reference : step.getResourceDependencies(flow)) {
        for (ResourceEntry entry : reference.getEntries()) {
          try (FileObject file = KettleVFS.getFileObject(entry.getResource(), flow)) {
            long size = file.getContent().getSize();
            if (size > 0) {
              count = files++ < FILES_READ ? of(file, size) : count;
              lines += (double) size * count.lineEnds / count.bytesRead;
            }
          }
        }
      }
    } catch (IOException | KettleException e) {
      return Optional.empty();
    }
    return Optional.of(Math.round(lines)).filter(estimate -> estimate > 0);
  }

  private static LineCount of(FileObject file, long size) throws IOException {
    LineCount count = new LineCount();
    long stride = Math.max(WINDOW_BYTES, size / WINDOWS);
    RandomAccessContent content = file.getContent().getRandomAccessContent(RandomAccessMode.READ);
    try {
      for (long start = 0; start < size; start += stride) {
        byte[] window = new byte[(int) Math.min(WINDOW_BYTES, size - start)];
        content.seek(start);
        content.readFully(window);
        count.add(window);
      }
    } finally {
      content.close();
    }
    return count;
  }

  private void add(byte[] window) {
    int feeds = 0;
    int returns = 0;
    for (byte each : window) {
      feeds += each == '\n' ? 1 : 0;
      returns += each == '\r' ? 1 : 0;
    }
    lineEnds += Math.max(feeds, returns);
    bytesRead += window.length;
  }
}
