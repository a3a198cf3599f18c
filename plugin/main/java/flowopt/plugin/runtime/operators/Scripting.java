package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Value;
import flowopt.steps.script.Inputs;
import flowopt.steps.script.NotUnderstood;
import flowopt.steps.script.Script;
import flowopt.steps.script.ScriptFacts;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaBase;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.scriptvalues_mod.ScriptValuesMetaMod;
import org.pentaho.di.trans.steps.scriptvalues_mod.ScriptValuesModData;
import org.pentaho.di.trans.steps.scriptvalues_mod.ScriptValuesScript;

/** JavaScript whose results depend on nothing but some fields of the row. Kettle still runs it. */
public final class Scripting extends Asking {
  /** Reading a script takes about as long as a tenth of so many rows. */
  private static final int WARM_UP_ROWS = 20_000;

  public Scripting(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager, Reading::fields);
  }

  @Override
  protected int warmUpRows() {
    return eager ? 1 : WARM_UP_ROWS;
  }

  /** A class of its own, so that a short run does not load the analysis. */
  private static final class Reading {
    static List<String> fields(StepMetaDataCombi copy, RowMetaInterface input) throws Refusal {
      ScriptValuesMetaMod settings = (ScriptValuesMetaMod) copy.meta;
      if (settings.isCompatible() || settings.getAddClasses() != null) {
        throw new Refusal("it runs in compatibility mode or with added classes");
      }
      ScriptValuesModData data = (ScriptValuesModData) copy.data;
      Set<String> replaced = new HashSet<>();
      for (int field : data.replaceIndex) {
        if (field >= 0) {
          replaced.add(input.getValueMeta(field).getName());
        }
      }
      ScriptFacts facts = analyse(settings, input, replaced);
      if (facts.isVolatile() || facts.skipsRows() || facts.stateReason().isPresent()) {
        throw new Refusal("its script skips rows, or depends on more than the row");
      }
      List<String> names = new ArrayList<>(facts.reads());
      names.addAll(replaced);
      for (int field : data.fields_used) {
        // Kettle converts it, and may fail, even if the script does not use it.
        if (!input.getValueMeta(field).isStorageNormal()) {
          names.add(input.getValueMeta(field).getName());
        }
      }
      return names;
    }

    private static ScriptFacts analyse(
        ScriptValuesMetaMod settings, RowMetaInterface input, Set<String> replaced) throws Refusal {
      List<Column> columns = new ArrayList<>();
      for (ValueMetaInterface field : input.getValueMetaList()) {
        String name = field.getName();
        columns.add(new Column(name, Shape.of(field.getTypeDesc()), new Value("", name)));
      }
      Schema schema = Schema.of(columns);
      if (schema.hasDuplicateNames()) {
        throw new Refusal("two of its fields have the same name");
      }
      List<Map.Entry<String, FieldType>> outputs = new ArrayList<>();
      for (int i = 0; i < settings.getFieldname().length; i++) {
        FieldType type = FieldType.named(ValueMetaBase.getTypeDesc(settings.getType()[i]));
        outputs.add(new SimpleImmutableEntry<>(settings.getFieldname()[i], type));
      }
      String code = script(settings, ScriptValuesScript.TRANSFORM_SCRIPT);
      try {
        return new Script(
                script(settings, ScriptValuesScript.START_SCRIPT),
                code,
                script(settings, ScriptValuesScript.END_SCRIPT))
            .analyse(new Inputs(schema, code, replaced, false), outputs);
      } catch (NotUnderstood e) {
        throw new Refusal("its script is not understood");
      }
    }

    /** Kettle takes the last of a kind. */
    private static String script(ScriptValuesMetaMod settings, int kind) {
      String text = "";
      for (ScriptValuesScript script : settings.getJSScripts()) {
        text = script.getScriptType() == kind ? Const.NVL(script.getScript(), "") : text;
      }
      return text;
    }
  }
}
