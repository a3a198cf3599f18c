package flowopt.plugin.runtime.files;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.Part;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Boxed;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Text;
import flowopt.plugin.runtime.pipeline.Source;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.util.Utils;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.fileinput.text.EncodingType;
import org.pentaho.di.trans.steps.fileinput.text.TextFileInputData;
import org.pentaho.di.trans.steps.fileinput.text.TextFileInputMeta;
import org.pentaho.di.trans.steps.fileinput.text.TextFileLine;

/** Text file input. It looks ahead in the stock step's reader, and skips what it has used. */
public final class TextSource extends Source {
  private static final int FEWEST_CHARS = 1 << 10;
  private static final int MOST_CHARS = 1 << 17;

  private final TextFileInputData data;
  private final TextFileInputMeta settings;
  private final List<TextField> fields = new ArrayList<>();
  private @Nullable Lines lines;
  private char[] chars = new char[0];
  private int charsPerLine = 256;
  private final CharsetEncoder encoder =
      StandardCharsets.UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);

  /** What lies beyond an odd line is read again, so the last stretch limits the next. */
  private int stretch = Batch.MOST_ROWS;

  private boolean stoppedAtOddLine;

  /** The lines that the stock step has read ahead, and then the reader's text, in UTF-8. */
  private byte[] text = new byte[0];

  private int bytesAhead;

  public TextSource(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
    data = (TextFileInputData) copy.data;
    settings = (TextFileInputMeta) copy.meta;
  }

  @Override
  protected void prepare(RowMetaInterface output) throws Refusal, KettleException {
    TextFileInputMeta.Content content = settings.content;
    if (!content.fileType.equalsIgnoreCase("CSV") || content.layoutPaged || content.lineWrapped) {
      throw new Refusal("its files have fixed widths, pages or wrapped lines");
    }
    if (content.footer
        || content.rowLimit > 0
        || settings.getFilter().length > 0
        || step.getTrans().getReplayDate() != null) {
      throw new Refusal("it leaves out some lines");
    }
    int width = settings.inputFields.length + (content.includeFilename ? 1 : 0);
    if (data.nr_repeats > 0 || output.size() != width || settings.inputFields.length == 0) {
      throw new Refusal("it repeats values or adds fields");
    }
    String enclosure = Const.NVL(data.enclosure, "");
    if (!Pattern.matches("[\\p{Punct} \t]", data.separator)
        || !Pattern.matches("\\p{Punct}?", enclosure)
        || enclosure.equals(data.separator)
        || !Utils.isEmpty(content.escapeCharacter)) {
      throw new Refusal("it has an escape, or its separator or enclosure is not one mark");
    }
    reader();
    add("lineInFile", 0);
    add("lineNumberInFile", 0);
    lines =
        new Lines(
            (byte) data.separator.charAt(0),
            enclosure.getBytes(StandardCharsets.US_ASCII),
            data.fileFormatType != TextFileInputMeta.FILE_FORMAT_DOS,
            data.fileFormatType != TextFileInputMeta.FILE_FORMAT_UNIX,
            false,
            batchRows());
    for (int i = 0; i < settings.inputFields.length; i++) {
      fields.add(
          new TextField(
              settings.inputFields[i],
              output.getValueMeta(i),
              data.convertRowMeta.getValueMeta(i)));
    }
  }

  private BufferedReader reader() throws Refusal {
    return new Part<>(data.reader, "isr", BufferedReader.class).get();
  }

  @Override
  protected int scan(int most) throws IOException, Refusal {
    if (stoppedAtOddLine || data.doneReading || data.encodingType != EncodingType.SINGLE) {
      stoppedAtOddLine = false;
      return 0;
    }
    StringBuilder ahead = new StringBuilder();
    for (TextFileLine line : data.lineBuffer) {
      ahead.append(new Part<>(line, "line", String.class).get());
      ahead.append(data.fileFormatType == TextFileInputMeta.FILE_FORMAT_DOS ? "\r\n" : "\n");
    }
    byte[] start = ahead.toString().getBytes(StandardCharsets.UTF_8);
    bytesAhead = start.length;
    int wanted = Math.min(MOST_CHARS, FEWEST_CHARS + Math.min(most, 2 * stretch) * charsPerLine);
    chars = chars.length < wanted ? new char[wanted] : chars;
    BufferedReader reader = reader();
    reader.mark(wanted + 1);
    int read = Math.max(0, reader.read(chars, 0, wanted));
    reader.reset();
    // What does not fit is read next time.
    text = Arrays.copyOf(start, bytesAhead + read + read / 16 + FEWEST_CHARS);
    ByteBuffer encoded = ByteBuffer.wrap(text, bytesAhead, text.length - bytesAhead);
    encoder.reset().encode(CharBuffer.wrap(chars, 0, read), encoded, false);
    Lines scanner = Objects.requireNonNull(lines);
    int found =
        text.length > Text.LONGEST
            ? 0
            : scanner.scan(text, 0, encoded.position(), fields.size(), most);
    stretch = Math.max(found, stretch / 2);
    if (found > 0 || scanner.wasCutOff()) {
      charsPerLine =
          Math.min(MOST_CHARS, found > 0 ? scanner.endOf(found) / found : 2 * charsPerLine);
    }
    return found;
  }

  @Override
  protected Batch convert(int rows) throws KettleException {
    Column[] columns = new Column[data.outputRowMeta.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] =
          i < fields.size()
              ? fields
                  .get(i)
                  .read(Objects.requireNonNull(lines).field(i, rows, StandardCharsets.UTF_8))
              : Boxed.repeat(data.filename, rows);
    }
    return new Batch(columns, rows);
  }

  @Override
  protected void advance(int rows) throws IOException, Refusal {
    stoppedAtOddLine = Objects.requireNonNull(lines).metOddLine();
    int ahead = Math.min(rows, data.lineBuffer.size());
    data.lineBuffer.subList(0, ahead).clear();
    long left = charsIn(bytesAhead, Objects.requireNonNull(lines).endOf(rows));
    BufferedReader reader = reader();
    while (left > 0) {
      left -= Math.max(1, reader.skip(left));
    }
    add("lineInFile", rows);
    add("lineNumberInFile", rows - ahead);
  }

  private int charsIn(int from, int to) {
    int count = Math.max(0, to - from);
    for (int at = from; at < to; at++) {
      if (text[at] < 0) {
        // A byte that continues a character, or one that starts a pair of surrogates.
        count += (text[at] & 0xC0) == 0x80 ? -1 : (text[at] & 0xF8) == 0xF0 ? 1 : 0;
      }
    }
    return count;
  }

  private void add(String counter, int lineCount) throws Refusal {
    Part<Long> part = new Part<>(data.reader, counter, Long.class);
    part.set(part.get() + lineCount);
  }
}
