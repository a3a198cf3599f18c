package flowopt.profile.run;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.function.IntConsumer;

/**
 * Frames messages on a pipe. Each starts with a marker, since a JVM prints its own warnings to the
 * same pipe.
 */
public final class Wire {
  /** Its first byte occurs in it only once, so a failed match can restart at the current byte. */
  private static final byte[] MARKER = "\0flowopt-1\1".getBytes(StandardCharsets.US_ASCII);

  private Wire() {}

  public static void write(OutputStream out, Serializable message) throws IOException {
    ByteArrayOutputStream frame = new ByteArrayOutputStream();
    frame.write(MARKER);
    try (ObjectOutputStream objects = new ObjectOutputStream(frame)) {
      objects.writeObject(message);
    }
    frame.writeTo(out);
    out.flush();
  }

  /**
   * Reads the next message, and hands the bytes before it to {@code stray}.
   *
   * @throws EOFException when the other side is gone
   */
  public static Object read(InputStream in, IntConsumer stray) throws IOException {
    for (int matched = 0; matched < MARKER.length; ) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      if (next == MARKER[matched]) {
        matched++;
      } else if (next == MARKER[0]) {
        matched = 1;
      } else {
        matched = 0;
        stray.accept(next);
      }
    }
    try {
      return new ObjectInputStream(in).readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
