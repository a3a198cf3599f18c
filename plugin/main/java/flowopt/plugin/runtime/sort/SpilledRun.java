package flowopt.plugin.runtime.sort;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.values.Bytes;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.vfs2.FileObject;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.vfs.KettleVFS;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.steps.sort.SortRowsData;
import org.pentaho.di.trans.steps.sort.SortRowsMeta;

/** A run in a temporary file, where Kettle would put its own. */
final class SpilledRun implements Run {
  /** About what Kettle holds of each file while it merges. */
  private static final int PAGE_BYTES = 50_000;

  private static final int FIRST_PAGE_ROWS = 16;

  private final FileObject file;
  private final RowMetaInterface layout;
  private final boolean compressed;
  private final BaseStep step;
  private @Nullable DataInputStream in;

  private SpilledRun(FileObject file, SortRowsData data, BaseStep step) {
    this.file = file;
    this.step = step;
    layout = data.outputRowMeta;
    compressed = data.compressFiles;
  }

  static SpilledRun of(SortedRun rows, SortRowsData data, SortRowsMeta settings, BaseStep step)
      throws KettleException, IOException {
    String folder = step.environmentSubstitute(settings.getDirectory());
    FileObject file =
        KettleVFS.createTempFile(settings.getPrefix(), ".tmp", folder, step.getTransMeta());
    SpilledRun run = new SpilledRun(file, data, step);
    boolean written = false;
    try {
      run.write(rows);
      written = true;
    } finally {
      if (!written) {
        run.close();
      }
    }
    return run;
  }

  private void write(SortedRun rows) throws KettleException, IOException {
    try (OutputStream raw = KettleVFS.getOutputStream(file, false);
        OutputStream out = compressed ? new GZIPOutputStream(raw, PAGE_BYTES) : raw) {
      Bytes page = new Bytes();
      DataOutputStream fields = new DataOutputStream(page);
      Batch some = rows.next(FIRST_PAGE_ROWS);
      while (some != null && !step.isStopped()) {
        page.size = 0;
        fields.writeInt(some.size());
        for (int i = 0; i < layout.size(); i++) {
          Stored.write(some.column(i), layout.getValueMeta(i), fields);
        }
        out.write(page.array, 0, page.size);
        some = rows.next((int) Math.max(1, (long) PAGE_BYTES * some.size() / page.size));
      }
      out.write(new byte[Integer.BYTES]);
    }
  }

  @Override
  public @Nullable Batch next() throws KettleException, IOException {
    if (in == null) {
      InputStream raw = KettleVFS.getInputStream(file);
      in =
          new DataInputStream(new BufferedInputStream(compressed ? new GZIPInputStream(raw) : raw));
    }
    int rows = in.readInt();
    if (rows == 0) {
      close();
      return null;
    }
    Column[] columns = new Column[layout.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = Stored.read(rows, layout.getValueMeta(i), in);
    }
    return new Batch(columns, rows);
  }

  @Override
  public void close() {
    BaseStep.closeQuietly(in);
    try {
      file.delete();
    } catch (IOException e) {
      step.logError(e.getLocalizedMessage(), e);
    }
  }
}
