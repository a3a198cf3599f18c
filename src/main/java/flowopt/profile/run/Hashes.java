package flowopt.profile.run;

/** 64-bit hashing that is quick enough for every value of a run. It is not cryptographic. */
public final class Hashes {
  private Hashes() {}

  /** Appends a value to a hash, so that order matters. The mixer is SplitMix64's. */
  public static long chain(long hash, long value) {
    long mixed = (hash * 31 + 0x9E3779B97F4A7C15L) ^ value;
    mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  public static long of(String text) {
    long hash = chain(0, text.length());
    for (int i = 0; i < text.length(); i++) {
      hash = chain(hash, text.charAt(i));
    }
    return hash;
  }

  public static long of(byte[] bytes) {
    long hash = chain(1, bytes.length);
    for (byte each : bytes) {
      hash = chain(hash, each);
    }
    return hash;
  }
}
