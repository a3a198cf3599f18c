package flowopt.plugin.runtime.files;

import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.batch.Text;
import flowopt.plugin.runtime.values.Bytes;
import flowopt.plugin.runtime.values.Comparer;
import flowopt.plugin.runtime.values.Conversion;
import flowopt.plugin.runtime.values.Plain;
import flowopt.plugin.runtime.values.Trimming;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.steps.file.BaseFileField;

/** Makes the values of one field of Text file input. Blanks and nulls are Kettle's to decide. */
final class TextField {
  private final BaseFileField settings;
  private final ValueMetaInterface field;
  private final ValueMetaInterface asText;
  private final String nullIf;
  private final @Nullable Object ofEmpty;
  private final @Nullable Conversion parsing;
  private final @Nullable Object ofNullIf;
  private final boolean keepsText;

  TextField(BaseFileField settings, ValueMetaInterface field, ValueMetaInterface asText)
      throws KettleValueException {
    this.settings = settings;
    this.field = field;
    this.asText = asText;
    nullIf = Const.NVL(settings.getNullString(), "");
    ofEmpty = byKettle("");
    boolean plain =
        Plain.isString(asText)
            && !Plain.pads(asText)
            && asText.getTrimType() == settings.getTrimType()
            && Pattern.matches("([!-~][ -~]*)?", nullIf);
    keepsText = plain && Plain.isString(field);
    ofNullIf = keepsText ? byKettle(nullIf) : null;
    // No plain number or date is without a digit.
    parsing =
        plain && ofEmpty == null && Pattern.matches("\\D*", nullIf)
            ? Conversion.parsing(asText, field, StandardCharsets.UTF_8, this::byKettle)
            : null;
  }

  private @Nullable Object byKettle(@Nullable Object text) throws KettleValueException {
    boolean none = field.isNull(text) || (!nullIf.isEmpty() && nullIf.equals(text));
    return field.convertDataFromString(
        none ? null : (String) text,
        asText,
        settings.getNullString(),
        settings.getIfNullValue(),
        settings.getTrimType());
  }

  Column read(Text text) throws KettleValueException {
    if (keepsText) {
      return strings(text);
    }
    return parsing == null ? Conversion.each(text, this::byKettle) : parsing.apply(text);
  }

  private Column strings(Text text) throws KettleValueException {
    long[] cells = text.cells.clone();
    Bytes others = new Bytes();
    for (int row = 0; row < cells.length; row++) {
      byte[] page = text.page(cells[row]);
      if (isPlain(page, cells[row])) {
        cells[row] = Trimming.ascii(page, cells[row], settings.getTrimType());
        continue;
      }
      Object value = Text.length(cells[row]) == 0 ? ofEmpty : odd(text.get(row));
      int start = others.size;
      if (value != null) {
        others.write(((String) value).getBytes(StandardCharsets.UTF_8));
      }
      cells[row] =
          value == null ? Packed.NULL : Text.cell(text.pages.length, start, others.size - start);
    }
    if (others.size > Text.LONGEST) {
      return Conversion.each(text, this::byKettle);
    }
    byte[][] pages = Arrays.copyOf(text.pages, text.pages.length + 1);
    pages[text.pages.length] = others.array;
    return new Text(pages, cells, text.charset);
  }

  private @Nullable Object odd(@Nullable Object text) throws KettleValueException {
    return nullIf.equals(text) ? ofNullIf : byKettle(text);
  }

  private boolean isPlain(byte[] page, long cell) {
    long core = Trimming.ascii(page, cell, ValueMetaInterface.TRIM_TYPE_BOTH);
    return Plain.hasFirmEnds(page, Text.start(core), Text.length(core))
        && (nullIf.isEmpty()
            || Comparer.lower(page[Text.start(cell)]) != Comparer.lower((byte) nullIf.charAt(0)));
  }
}
