package flowopt.steps.compute;

import static flowopt.steps.compute.Settings.each;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.plugin.engine.RealKettle;
import flowopt.plugin.engine.StepSamples;
import flowopt.profile.RunnableFlow;
import flowopt.steps.Described;
import flowopt.steps.field.FieldType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.value.ValueMetaInteger;
import org.pentaho.di.core.row.value.ValueMetaNumber;
import org.pentaho.di.core.row.value.ValueMetaString;
import org.pentaho.di.trans.steps.formula.RowForumulaContext;
import org.pentaho.reporting.libraries.formula.Formula;
import org.pentaho.reporting.libraries.formula.LibFormulaErrorValue;

/** Holds the two tables of function facts against Kettle itself. */
class DeclarationsOnKettleTest {
  private static final String COLUMNS =
      "i:Integer n:Number big:BigNumber s:String d:Date t:Timestamp b:Boolean";

  private static final String[] AWKWARD_ROWS = {
    "0,0,0,a,2020/02/29 23:59:59.999,2020/02/29 23:59:59.999999999,Y",
    "-9223372036854775808,-1E308,-1E400,&amp;#x; &amp;#99999999999; &amp;; é ß $1 \\,0001/01/01 00:00:00.000,,N",
    "9223372036854775807,∞,1E-400, ,,9999/12/31 00:00:00.0,",
    ",,,,,,"
  };

  @Test
  void noCalculationThatIsDeclaredSafeThrows() {
    List<String> names =
        Described.schema("in", COLUMNS).columns().stream().map(c -> c.name()).toList();
    List<String> safe = new ArrayList<>();
    for (String code : Calculation.codes()) {
      int arity = Calculation.withCode(code).orElseThrow().arity();
      for (String a : names) {
        for (String b : arity > 1 ? names : List.of("")) {
          for (FieldType type : FieldType.values()) {
            String line =
                "field_name=x%d, calc_type=%s, field_a=%s, field_b=%s, field_c=%s, value_type=%s"
                    .formatted(safe.size(), code, a, b, arity > 2 ? b : "", type.label());
            String xml = each("calculation", line + ", conversion_mask=");
            if (Described.facts("Calculator", COLUMNS, xml).throwReason().isEmpty()) {
              safe.add(xml);
            }
          }
        }
      }
    }
    assertThat(safe).hasSizeGreaterThan(1_000);
    // A sort that spills writes out every field, which fails on a value of the wrong class.
    RunnableFlow flow =
        new RunnableFlow()
            .grid("rows", COLUMNS, AWKWARD_ROWS)
            .step("calculate", "Calculator", String.join("", safe))
            .step(
                "spill",
                "BlockingStep",
                Settings.tags(
                    "pass_all_rows=Y, cache_size=1, prefix=spill, directory=%%java.io.tmpdir%%"))
            .hops("rows > calculate > spill");
    var result = StepSamples.run(RealKettle.ENGINE, flow);
    assertThat(result.of("spill").rowsWritten).isEqualTo(AWKWARD_ROWS.length);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[i] + [n]",
        "[i] / 4",
        "[n] ^ 2",
        "-1",
        "([i])",
        "[n]",
        "[i] + 1 & [s]",
        "[s] & [i] + 1",
        "[i] * 2 > [n] + 1",
        "[s] & 1 = [s]",
        "[s] = [s] & 1",
        "1 + 2 * 3 & 4 < 5 + 6 & 7",
        "IF([i] > 1; [n] * 2; 0)",
        "IF([i] > 1; [s]; \"b\")",
        "CONCATENATE([i]; [s])",
        "LEFT([s]; 1)",
        "RIGHT([s]; 1)",
        "MID([s]; 1; 1)",
        "LOWER([s])",
        "UPPER([i])",
        "PROPER([s])",
        "TRIM([s])",
        "REPT([s]; 2)",
        "REPLACE([s]; 1; 1; \"x\")",
        "SUBSTITUTE([s]; \"a\"; \"b\")",
        "TEXT([n])",
        "ABS([i])",
        "ABS([n])",
        "INT([n])",
        "INT([i])",
        "LEN([s])",
        "MOD([i]; 2)",
        "SUM([i]; [n])",
        "AND([i] > 1; TRUE())",
        "OR(FALSE(); [i])",
        "XOR(TRUE(); [i] > 1)",
        "NOT([i] > 1)",
        "EXACT([s]; [s])",
        "ISBLANK([s])",
        "ISERR([s])",
        "ISERROR([s])",
        "ISNA([s])",
        "ISNUMBER([s])",
        "ISTEXT([s])"
      })
  void formulaGivesTheClassThatIsDeclared(String text) throws Exception {
    Map<String, FieldType> types =
        Map.of("i", FieldType.INTEGER, "n", FieldType.NUMBER, "s", FieldType.STRING);
    Map<FieldType, Class<?>> classes =
        Map.of(
            FieldType.STRING,
            String.class,
            FieldType.BIG_NUMBER,
            BigDecimal.class,
            FieldType.BOOLEAN,
            Boolean.class);
    RowMeta meta = new RowMeta();
    meta.addValueMeta(new ValueMetaInteger("i"));
    meta.addValueMeta(new ValueMetaNumber("n"));
    meta.addValueMeta(new ValueMetaString("s"));
    RowForumulaContext context = new RowForumulaContext(meta);
    Formula formula = new Formula(text);
    formula.initialize(context);
    for (Object[] row : new Object[][] {{3L, 2.5, "abc"}, {0L, -1.0, "7"}}) {
      context.setRowData(row);
      Object result = formula.evaluate();
      if (result instanceof LibFormulaErrorValue) {
        // Debian's library lacks some functions. The step then fails, as it is declared to.
        String function = text.replaceFirst("\\(.*", "");
        assertThat(context.getFunctionRegistry().getFunctionNames()).doesNotContain(function);
        assertThat(function).matches("[A-Z]+");
        continue;
      }
      assertThat(result)
          .isExactlyInstanceOf(classes.get(new FormulaText(text, types::get).resultType()));
    }
  }
}
