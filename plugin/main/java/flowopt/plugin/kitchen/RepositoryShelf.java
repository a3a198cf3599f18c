package flowopt.plugin.kitchen;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.plugin.engine.Twin;
import flowopt.plugin.spoon.OpenFlow;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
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
    return OpenFlow.of(load());
  }

  @Override
  public TransMeta load() throws KettleException {
    if (repository.getTransformationID(original.name, original.folder) == null) {
      throw new BadInputException(Messages.get("Problem.NotFound", original.toString()));
    }
    return repository.loadTransformation(original.name, original.folder, null, true, null);
  }

  @Override
  public String write(Flow result) throws KettleException {
    // The repository's own objects come first, so that saving adds no second connection.
    TransMeta meta =
        new TransMeta(
            Twin.rootOf(new String(result.toBytes(), StandardCharsets.UTF_8)), repository);
    meta.setName(optimized.name);
    meta.setRepositoryDirectory(optimized.folder);
    meta.setObjectId(repository.getTransformationID(optimized.name, optimized.folder));
    repository.save(meta, Messages.get("Entry.Comment", original.toString()), null, true);
    return optimized.toString();
  }

  @Override
  public boolean isBesideOriginal() {
    return optimized.folder.getPath().equals(original.folder.getPath());
  }
}
