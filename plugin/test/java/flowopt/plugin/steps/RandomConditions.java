package flowopt.plugin.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.row.ValueMetaAndData;

/** Seeded rows of every type, with nulls and lazy fields, and conditions on them. */
public final class RandomConditions {
  public static final String FIELDS =
      "id:Integer i:Integer n:Number b:BigNumber s:String d:Date t:Timestamp f:Boolean"
          + " li:Integer:lazy ln:Number:lazy ls:String:lazy ld:Date:lazy"
          + " di:Integer:descending cs:String:anycase";

  private static final List<String> TEXTS =
      List.of("", "a", "A", "ab", "b a", "1", "2", "é;", "\n");
  private static final List<String> PATTERNS = List.of("a.*", "[0-9]+", "%a", "?", "a;1;\\;", "(");
  private static final List<List<String>> ALIKE =
      List.of(
          List.of("i", "li", "di"),
          List.of("n", "ln", "b"),
          List.of("s", "ls", "cs"),
          List.of("d", "ld", "t"),
          List.of("f"));
  private static final long DAY = 86_400_000;

  private final SplittableRandom random;

  /** Whether types are mixed and values malformed, so that evaluation often fails. */
  private final boolean wild;

  public RandomConditions(long seed, boolean wild) {
    random = new SplittableRandom(seed);
    this.wild = wild;
  }

  public List<Object[]> rows(int count) {
    return LongStream.range(0, count).mapToObj(this::row).toList();
  }

  private Object[] row(long id) {
    Object[] row = {
      id,
      small(),
      small() / 2.0,
      BigDecimal.valueOf(small()),
      pick(TEXTS),
      new Date(small() * DAY),
      new Timestamp(small() * DAY),
      random.nextBoolean(),
      bytes("00" + small()),
      bytes(small() + ".5"),
      pick(TEXTS).getBytes(UTF_8),
      bytes("1970-01-0" + (small() + 1)),
      small(),
      pick(TEXTS)
    };
    for (int field = 1; field < row.length; field++) {
      row[field] = random.nextInt(8) == 0 ? null : row[field];
    }
    return row;
  }

  private byte[] bytes(String text) {
    return (random.nextInt(10) > 0 ? text : wild ? pick(TEXTS) : "").getBytes(UTF_8);
  }

  public Condition condition(int depth) {
    Condition condition = new Condition();
    if (depth > 0 && random.nextBoolean()) {
      for (int i = 0, parts = random.nextInt(1, 4); i < parts; i++) {
        condition.addCondition(condition(depth - 1));
        condition.getCondition(i).setOperator(random.nextInt(Condition.operators.length));
      }
    } else if (!wild || random.nextInt(30) > 0) {
      condition = comparison();
    }
    condition.setNegated(random.nextInt(3) == 0);
    return condition;
  }

  private Condition comparison() {
    List<String> kind = pick(ALIKE);
    String function = pick(Arrays.asList(Condition.functions));
    boolean onText = Condition.getFunction(function) > Condition.FUNC_LARGER_EQUAL;
    List<String> other = wild && random.nextInt(3) == 0 ? pick(ALIKE) : kind;
    Object value =
        onText && !(wild && random.nextInt(4) == 0)
            ? pick(
                random.nextBoolean()
                    ? TEXTS
                    : PATTERNS.subList(0, PATTERNS.size() - (wild ? 0 : 1)))
            : constant(other.get(0));
    Condition condition = LocalKettle.test(pick(kind), function, value);
    if (random.nextInt(4) == 0 && (wild || !onText)) {
      condition.setRightValuename(pick(other));
    }
    ValueMetaAndData constant = condition.getRightExact();
    if (condition.getRightValuename() != null && random.nextInt(4) > 0) {
      condition.setRightExact(null);
    } else if (wild && random.nextInt(8) == 0) {
      constant.setValueData(null);
      condition.setRightExact(random.nextBoolean() ? constant : null);
    }
    return condition;
  }

  private Object constant(String field) {
    return switch (field) {
      case "i" -> small();
      case "n" -> small() / 2.0;
      case "s" -> pick(TEXTS);
      case "d" -> new Date(small() * DAY);
      default -> random.nextBoolean();
    };
  }

  private long small() {
    return random.nextLong(4);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
