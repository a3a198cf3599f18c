package flowopt.plugin.runtime.files;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.Part;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Boxed;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Text;
import flowopt.plugin.runtime.pipeline.Source;
import flowopt.plugin.runtime.values.Conversion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.csvinput.CsvInputData;
import org.pentaho.di.trans.steps.csvinput.CsvInputMeta;
import org.pentaho.di.trans.steps.csvinput.FieldsMapping;

/** CSV file input. It shares the stock step's buffer, so either can read the next line. */
public final class CsvSource extends Source {
  private static final int CHUNK_BYTES = 1 << 17;

  private final CsvInputData data;
  private final CsvInputMeta settings;
  private final Part<byte[]> buffer;
  private final Part<Integer> start;
  private final Part<Integer> end;
  private final Part<Integer> limit;
  private final List<Conversion> conversions = new ArrayList<>();
  private @Nullable Lines lines;

  public CsvSource(StepMetaDataCombi copy, boolean eager) throws Refusal {
    super(copy, eager);
    data = (CsvInputData) copy.data;
    settings = (CsvInputMeta) copy.meta;
    buffer = new Part<>(data, "byteBuffer", byte[].class);
    start = new Part<>(data, "startBuffer", Integer.class);
    end = new Part<>(data, "endBuffer", Integer.class);
    limit = new Part<>(data, "bufferSize", Integer.class);
  }

  @Override
  protected void prepare(RowMetaInterface output) throws Refusal {
    if (data.parallel) {
      throw new Refusal("its copies share a file");
    }
    byte[] enclosure = data.enclosure == null ? new byte[0] : data.enclosure;
    if (data.encodingType.getLength() > 1
        || data.delimiter.length != 1
        || enclosure.length > 1
        || Arrays.equals(data.delimiter, enclosure)
        || isBreak(data.delimiter)
        || isBreak(enclosure)) {
      throw new Refusal("its separator or enclosure is not one byte of its own");
    }
    String format = formatOf(settings);
    lines =
        new Lines(
            data.delimiter[0],
            enclosure,
            !format.equalsIgnoreCase("DOS"),
            !format.equalsIgnoreCase("Unix"),
            true,
            batchRows());
    for (int i = 0; i < settings.getInputFields().length; i++) {
      conversions.add(Conversion.toNormal(data.convertRowMeta.getValueMeta(i)));
    }
  }

  private static boolean isBreak(byte[] mark) {
    return mark.length > 0 && (mark[0] == '\n' || mark[0] == '\r');
  }

  /** Older versions have no such setting, and take both line ends. */
  private static String formatOf(CsvInputMeta settings) throws Refusal {
    String format;
    try {
      format = new Part<>(settings, "fileFormat", String.class).get();
    } catch (Refusal older) {
      return "mixed";
    }
    if (!Pattern.matches("(?i)DOS|Unix|mixed", format)) {
      throw new Refusal("its file format is unknown");
    }
    return format;
  }

  @Override
  protected int scan(int most) throws IOException {
    Lines scanner = Objects.requireNonNull(lines);
    int fields = data.fieldsMapping.size();
    if (fields == 0 || !start.get().equals(end.get()) || limit.get() > Text.LONGEST) {
      return 0;
    }
    int found = scanner.scan(buffer.get(), start.get(), limit.get(), fields, most);
    return found == 0 && scanner.wasCutOff() && refill()
        ? scanner.scan(buffer.get(), 0, limit.get(), fields, most)
        : found;
  }

  /** Into a new array, since batches point into the old one. */
  private boolean refill() throws IOException {
    int rest = limit.get() - start.get();
    if (rest < 0 || rest > CHUNK_BYTES / 2) {
      return false;
    }
    byte[] chunk = new byte[CHUNK_BYTES + 1];
    int read = data.fc.read(ByteBuffer.wrap(chunk, rest, CHUNK_BYTES - rest));
    if (read <= 0) {
      return false;
    }
    // Kettle relies on an unfinished field fitting into this buffer.
    if (data.bb.capacity() <= CHUNK_BYTES) {
      data.bb = ByteBuffer.allocate(CHUNK_BYTES + 1);
    }
    System.arraycopy(buffer.get(), start.get(), chunk, 0, rest);
    buffer.set(chunk);
    start.set(0);
    end.set(0);
    limit.set(rest + read);
    return true;
  }

  @Override
  protected Batch convert(int rows) throws KettleException {
    boolean lazy = settings.isLazyConversionActive();
    Column[] columns = new Column[data.outputRowMeta.size()];
    for (int place = 0; place < data.fieldsMapping.size(); place++) {
      int field = data.fieldsMapping.fieldMetaIndex(place);
      if (field != FieldsMapping.FIELD_DOES_NOT_EXIST) {
        Text bytes = Objects.requireNonNull(lines).field(place, rows, null);
        columns[field] = lazy ? bytes : conversions.get(field).apply(bytes);
      }
    }
    if (data.filenameFieldIndex >= 0) {
      Object name = lazy ? data.binaryFilename : data.filenames[data.filenr - 1];
      columns[data.filenameFieldIndex] = Boxed.repeat(name, rows);
    }
    if (data.isAddingRowNumber) {
      columns[data.rownumFieldIndex] = Fixed.counting(data.rowNumber, rows);
    }
    for (int field = 0; field < columns.length; field++) {
      columns[field] = columns[field] == null ? Boxed.repeat(null, rows) : columns[field];
    }
    return new Batch(columns, rows);
  }

  @Override
  protected void advance(int rows) {
    int next = Objects.requireNonNull(lines).endOf(rows);
    data.totalBytesRead += next - start.get();
    data.rowNumber += data.isAddingRowNumber ? rows : 0;
    start.set(next);
    end.set(next);
  }
}
