package flowopt.plugin.kitchen;

import flowopt.Writes;
import flowopt.ktr.Flow;
import flowopt.profile.run.Hashes;
import java.io.IOException;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.TransMeta;

/** Transformations in files. The result is the original's own text, patched. */
final class FileShelf implements Shelf {
  private final OptimizeEntry entry;
  private final Result jobResult;
  private final String name;
  private final VfsFile original;
  private final VfsFile optimized;

  FileShelf(OptimizeEntry entry, Result jobResult, String name, String resultName)
      throws KettleException {
    this.entry = entry;
    this.jobResult = jobResult;
    this.name = name;
    original = new VfsFile(name, entry);
    String beside = name.replaceFirst("(?i)\\.ktr$", "") + ".optimized.ktr";
    optimized = new VfsFile(resultName.isEmpty() ? beside : resultName, entry);
  }

  @Override
  public Flow read() throws IOException {
    Flow flow = Flow.parse(original.toString(), original.read());
    optimized.requireDistinct(original);
    optimized.prepare();
    return flow;
  }

  @Override
  public TransMeta load() throws KettleException {
    return new TransMeta(name, entry.getMetaStore(), null, true, entry, null);
  }

  @Override
  public String write(Flow result) throws IOException {
    try (Writes writes = new Writes()) {
      optimized.write(result.toBytes(), original, entry, jobResult, writes);
      writes.keep();
    }
    return optimized.toString();
  }

  @Override
  public String resultName() {
    return optimized.toString();
  }

  @Override
  public String resultHash() throws IOException {
    return optimized.exists() ? Long.toHexString(Hashes.of(optimized.read())) : "";
  }

  @Override
  public void keepResult() {
    optimized.listIn(jobResult, entry);
  }

  @Override
  public boolean isBesideOriginal() {
    return optimized.isBeside(original);
  }
}
