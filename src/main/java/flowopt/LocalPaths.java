package flowopt;

import java.io.File;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the local file that a setting names. Under cron's C locale, Java cannot spell a name with
 * letters beyond ASCII. A {@link Path} made here still holds its bytes, but a {@link File} or a
 * string made from that path does not.
 */
public final class LocalPaths {
  private static final Pattern REMOTE = Pattern.compile("(?i)(?!file:)[a-z][\\w+.:-]+://.*");

  private LocalPaths() {}

  /** Of a path or a file: URL, with or without escapes. Empty for a remote or impossible name. */
  public static Optional<Path> of(String name) {
    if (REMOTE.matcher(name).matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(parse(name.startsWith("file:") ? pathIn(name) : name));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    } catch (UnsupportedEncodingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** As {@link #of}. The complaint does not quote the value, since a URL may hold a password. */
  public static Path require(String setting, String value) {
    return of(value)
        .orElseThrow(() -> new BadInputException(setting + " is not a local path; correct it"));
  }

  /** A folder's entries, sorted. None if it cannot be read. */
  public static List<Path> list(Path folder) {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> found = Files.newDirectoryStream(folder)) {
      found.forEach(entries::add);
    } catch (IOException | DirectoryIteratorException e) {
      return new ArrayList<>();
    }
    Collections.sort(entries);
    return entries;
  }

  /** Kettle escapes only some characters, so its URLs are no URIs. A host's name stays in front. */
  private static String pathIn(String url) throws UnsupportedEncodingException {
    String path = url.replaceFirst("^file:(//(?=/))?(/(?=\\w:))?", "");
    return URLDecoder.decode(
        path.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), "UTF-8");
  }

  private static Path parse(String path) throws UnsupportedEncodingException {
    try {
      return Paths.get(path);
    } catch (InvalidPathException e) {
      // U+FFFD stands for bytes that were lost when the name was read.
      if (File.separatorChar != '/' || path.indexOf('\uFFFD') >= 0 || path.indexOf('\0') >= 0) {
        throw e;
      }
      String escaped = URLEncoder.encode(path, "UTF-8").replace("+", "%20").replace("%2F", "/");
      String base = path.startsWith("/") ? "file://" : Paths.get("").toUri().toString();
      return Paths.get(URI.create(base + escaped));
    }
  }
}
