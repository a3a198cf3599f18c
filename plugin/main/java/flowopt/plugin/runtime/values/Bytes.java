package flowopt.plugin.runtime.values;

import java.io.OutputStream;
import java.util.Arrays;

/** A growing array of bytes, without locks. */
public final class Bytes extends OutputStream {
  public byte[] array = new byte[256];
  public int size;

  /** Makes the array long enough for so many more. */
  public byte[] reserve(int more) {
    if (more > array.length - size) {
      array = Arrays.copyOf(array, Math.addExact(size + more, size));
    }
    return array;
  }

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes) {
    if (bytes.length == 1) {
      write(bytes[0]);
    } else {
      write(bytes, 0, bytes.length);
    }
  }

  @Override
  public void write(byte[] bytes, int start, int length) {
    System.arraycopy(bytes, start, reserve(length), size, length);
    size += length;
  }

  public byte[] copyFrom(int start) {
    return Arrays.copyOfRange(array, start, size);
  }
}
