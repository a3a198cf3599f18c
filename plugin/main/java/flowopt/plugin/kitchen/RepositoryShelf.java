package flowopt.plugin.kitchen;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.plugin.memory.ExactXml;
import flowopt.plugin.memory.StandIn;
import flowopt.profile.run.Hashes;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.repository.ObjectId;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.repository.RepositoryDirectoryInterface;
import org.pentaho.di.trans.TransMeta;

/** Transformations in the job's repository, named {@code /folder/name}. */
final class RepositoryShelf implements Shelf {
  private final Repository repository;
  private final Place original;
  private final Place optimized;

  private final class Place {
    final RepositoryDirectoryInterface folder;
    final String name;

    Place(String path) throws KettleException {
      int slash = path.lastIndexOf('/');
      name = path.substring(slash + 1).replaceFirst("(?i)\\.ktr$", "");
      RepositoryDirectoryInterface found =
          repository.findDirectory(slash <= 0 ? "/" : path.substring(0, slash));
      if (found == null || name.isEmpty()) {
        throw new BadInputException(Messages.get("Problem.NoFolder", path));
      }
      folder = found;
    }

    @Nullable ObjectId id() throws KettleException {
      return repository.getTransformationID(name, folder);
    }

    @Nullable TransMeta load() throws KettleException {
      return id() == null ? null : repository.loadTransformation(name, folder, null, true, null);
    }

    @Override
    public String toString() {
      return folder.getPath().replaceFirst("/$", "") + "/" + name;
    }
  }

  RepositoryShelf(@Nullable Repository repository, String path, String resultPath)
      throws KettleException {
    if (repository == null) {
      throw new BadInputException(Messages.get("Problem.NoRepository", path));
    }
    this.repository = repository;
    original = new Place(path);
    optimized = new Place(resultPath.isEmpty() ? original + ".optimized" : resultPath);
  }

  @Override
  public Flow read() throws KettleException {
    if (optimized.toString().equalsIgnoreCase(original.toString())) {
      throw new BadInputException(Messages.get("Problem.Same", optimized.toString()));
    }
    TransMeta meta = load();
    Optional<String> loss = ExactXml.loss(meta);
    if (loss.isPresent()) {
      throw new BadInputException(Messages.get("Problem.Loss", original.toString(), loss.get()));
    }
    return Flow.parse(original.toString(), ExactXml.of(meta).getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public TransMeta load() throws KettleException {
    TransMeta meta = original.load();
    if (meta == null) {
      throw new BadInputException(Messages.get("Problem.NotFound", original.toString()));
    }
    return meta;
  }

  /** A repository has its own code for storing each step, so only reading back shows a loss. */
  @Override
  public String write(Flow result) throws KettleException {
    TransMeta older = optimized.load();
    TransMeta wanted = StandIn.of(load(), new String(result.toBytes(), StandardCharsets.UTF_8));
    save(wanted);
    Optional<String> loss = ExactXml.difference(wanted, Objects.requireNonNull(optimized.load()));
    if (!loss.isPresent()) {
      return optimized.toString();
    }
    if (older == null) {
      repository.deleteTransformation(wanted.getObjectId());
    } else {
      save(StandIn.of(older, ExactXml.of(older)));
    }
    throw new BadInputException(Messages.get("Problem.Loss", optimized.toString(), loss.get()));
  }

  private void save(TransMeta meta) throws KettleException {
    meta.setFilename(null);
    meta.setName(optimized.name);
    meta.setRepositoryDirectory(optimized.folder);
    meta.setObjectId(optimized.id());
    // These are shared with other transformations, and must be stored as they were found.
    for (DatabaseMeta connection : load().getDatabases()) {
      meta.findDatabase(connection.getName()).replaceMeta(connection);
    }
    repository.save(meta, Messages.get("Entry.Comment", original.toString()), null, true);
  }

  @Override
  public String resultName() {
    return optimized.toString();
  }

  @Override
  public String resultHash() throws KettleException {
    TransMeta stored = optimized.load();
    return stored == null ? "" : Long.toHexString(Hashes.of(ExactXml.of(stored)));
  }

  @Override
  public boolean isBesideOriginal() {
    return optimized.folder.getPath().equals(original.folder.getPath());
  }
}
