package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Dictionary;
import flowopt.plugin.runtime.batch.Fixed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;

/**
 * Remembers what Kettle's own code has answered for the values of some fields. It takes a small,
 * fixed share of the heap, and rests while values hardly repeat.
 */
public final class Memo<T> {
  /** Works out the answer for a row, which depends on nothing but the fields. */
  public interface Question<T> {
    T ask(Batch batch, int row) throws KettleException;
  }

  private static final long MOST_ANSWERS =
      Math.min(1 << 18, Runtime.getRuntime().maxMemory() / 16_384);

  private static final long MOST_BYTES = 48 * MOST_ANSWERS;
  private static final int REST_FACTOR = 16;

  private final int[] fields;
  private final Question<T> question;

  /** One for each field, and one for each pair of the fields so far and the next. */
  private final List<Dictionary> dictionaries = new ArrayList<>();

  private final List<@Nullable T> answers = new ArrayList<>();
  private long answerBytes;
  private long rowsSeen;
  private long rowsToRest;

  public Memo(int[] fields, Question<T> question) {
    this.fields = fields.clone();
    this.question = question;
    forget();
  }

  private void forget() {
    dictionaries.clear();
    for (int i = 1; i < 2 * fields.length; i++) {
      dictionaries.add(new Dictionary());
    }
    answers.clear();
    answerBytes = 0;
    rowsSeen = 0;
  }

  /** Counts the size of an answer against the share. */
  public void charge(long bytes) {
    answerBytes += bytes;
  }

  /** Fills the array with one answer for each row. */
  public void answer(Batch batch, T[] result) throws KettleException {
    if (rowsToRest > 0) {
      rowsToRest -= batch.size();
      for (int row = 0; row < batch.size(); row++) {
        result[row] = question.ask(batch, row);
      }
      answerBytes = 0;
      return;
    }
    int[] codes = codes(batch);
    int size = dictionaries.isEmpty() ? 1 : dictionaries.get(dictionaries.size() - 1).size();
    answers.addAll(Collections.nCopies(size - answers.size(), null));
    for (int row = 0; row < codes.length; row++) {
      T answer = answers.get(codes[row]);
      if (answer == null) {
        answer = question.ask(batch, row);
        answers.set(codes[row], answer);
      }
      result[row] = answer;
    }
    rowsSeen += codes.length;
    long bytes = answerBytes;
    for (Dictionary dictionary : dictionaries) {
      bytes += dictionary.bytes();
    }
    if (size > MOST_ANSWERS || bytes > MOST_BYTES) {
      rowsToRest = 2 * rowsSeen < 3L * size ? REST_FACTOR * rowsSeen : 0;
      forget();
    }
  }

  private int[] codes(Batch batch) {
    if (fields.length == 0) {
      return new int[batch.size()];
    }
    int[] codes = dictionaries.get(0).codes(batch.column(fields[0]));
    for (int i = 1; i < fields.length; i++) {
      int[] next = dictionaries.get(2 * i - 1).codes(batch.column(fields[i]));
      long[] pairs = new long[codes.length];
      for (int row = 0; row < pairs.length; row++) {
        pairs[row] = (long) codes[row] << 32 | next[row];
      }
      codes = dictionaries.get(2 * i).codes(new Fixed(Fixed.Kind.INTEGER, pairs));
    }
    return codes;
  }
}
