package flowopt.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Seeded choices. */
public final class Dice {
  private final SplittableRandom random;

  public Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  public boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  /** Both ends are included. */
  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  public long seed() {
    return random.nextLong();
  }

  public <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  @SafeVarargs
  public final <T> T oneOf(T... options) {
    return options[random.nextInt(options.length)];
  }

  /** One of the words, which are separated by spaces. */
  public String word(String words) {
    return oneOf(words.split(" "));
  }

  public <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, new Random(seed()));
    return copy;
  }

  /** At least one of the items and at most so many, in any order. */
  public <T> List<T> some(List<T> items, int most) {
    return new ArrayList<>(shuffled(items).subList(0, between(1, Math.min(most, items.size()))));
  }
}
