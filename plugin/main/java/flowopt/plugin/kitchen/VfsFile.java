package flowopt.plugin.kitchen;

import flowopt.BadInputException;
import flowopt.LocalPaths;
import flowopt.UserFiles;
import flowopt.Writes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.vfs2.FileObject;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.ResultFile;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.core.vfs.KettleVFS;
import org.pentaho.di.job.entry.JobEntryBase;

/** A file as Kettle names it, by path or URL. A local one is replaced in one step. */
final class VfsFile {
  private final FileObject file;
  private final Optional<Path> local;

  VfsFile(String name, VariableSpace variables) throws KettleException {
    file = KettleVFS.getFileObject(name, variables);
    boolean isLocal = file.getName().getScheme().equals("file");
    local = isLocal ? Optional.of(LocalPaths.require(path(), path())) : Optional.empty();
  }

  boolean exists() throws IOException {
    file.refresh();
    return local.isPresent() ? Files.isRegularFile(local.get()) : file.isFile();
  }

  private String path() {
    return KettleVFS.getFilename(file);
  }

  /** Local files go around Kettle's file system, which under the C locale knows only ASCII. */
  InputStream open() throws IOException {
    if (!exists()) {
      throw new BadInputException(this + ": is not a file; check the path");
    }
    return local.isPresent() ? Files.newInputStream(local.get()) : KettleVFS.getInputStream(file);
  }

  byte[] read() throws IOException {
    if (local.isPresent()) {
      return UserFiles.read(local.get());
    }
    try (InputStream in = open()) {
      if (file.getContent().getSize() > UserFiles.MAX_BYTES) {
        throw new BadInputException(this + ": is too large to be read; check the path");
      }
      return IOUtils.toByteArray(in);
    }
  }

  void requireDistinct(VfsFile input) {
    if (file.getName().equals(input.file.getName())) {
      throw new BadInputException(this + ": is an input, which would be lost; name another file");
    }
    if (local.isPresent() && input.local.isPresent()) {
      UserFiles.requireDistinct(local.get(), input.local.get());
    }
  }

  /** Creates the folder, and fails now if the file could not be written. */
  void prepare() throws IOException {
    if (local.isPresent()) {
      try (Writes writes = new Writes()) {
        writes.createFolder(local.get().resolveSibling(""));
        UserFiles.requireWritable(local.get());
        writes.keep();
      }
    } else {
      file.getParent().createFolder();
    }
  }

  /** Lists the file in the job's result. If new, it gets the permissions of the model. */
  void write(byte[] content, VfsFile model, JobEntryBase entry, Result result, Writes writes)
      throws IOException {
    if (local.isPresent()) {
      writes.write(local.get(), content, model.local.orElse(local.get()));
      file.refresh();
    } else {
      replaceRemote(content, writes);
    }
    listIn(result, entry);
  }

  void listIn(Result result, JobEntryBase entry) {
    String job = entry.getParentJob().getJobname();
    result
        .getResultFiles()
        .put(
            file.toString(),
            new ResultFile(ResultFile.FILE_TYPE_GENERAL, file, job, entry.getName()));
  }

  /** The older file is not touched until the new one is whole. */
  private void replaceRemote(byte[] content, Writes writes) throws IOException {
    FileObject draft = file.getParent().resolveFile(UserFiles.temporaryName());
    FileObject older = file.getParent().resolveFile(UserFiles.temporaryName());
    writes.add(keep -> draft.delete());
    try (OutputStream out = KettleVFS.getOutputStream(draft, false)) {
      out.write(content);
    }
    if (file.isFolder()) {
      throw new BadInputException(this + ": is a folder; name a file to write");
    }
    boolean replaces = file.exists();
    if (replaces) {
      file.moveTo(older);
    }
    writes.add(
        keep -> {
          if (keep) {
            older.delete();
          } else if (replaces) {
            older.moveTo(file);
          } else {
            file.delete();
          }
        });
    draft.moveTo(file);
  }

  boolean isBeside(VfsFile other) {
    return file.getName().getParent().equals(other.file.getName().getParent());
  }

  /** Without the password that a URL may hold. */
  @Override
  public String toString() {
    return local.isPresent() ? path() : file.getName().getFriendlyURI();
  }
}
