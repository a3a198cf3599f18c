package flowopt.plugin.runtime.operators;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.numberrange.NumberRangeMeta;
import org.pentaho.di.trans.steps.regexeval.RegexEvalData;
import org.pentaho.di.trans.steps.replacestring.ReplaceStringMeta;
import org.pentaho.di.trans.steps.streamlookup.StreamLookupMeta;
import org.pentaho.di.trans.steps.stringcut.StringCutMeta;
import org.pentaho.di.trans.steps.stringoperations.StringOperationsMeta;
import org.pentaho.di.trans.steps.valuemapper.ValueMapperMeta;

/** For each step that is asked, the fields on which its result depends and that it may replace. */
public final class FieldsRead {
  private FieldsRead() {}

  public static List<String> ofLookup(StepMetaDataCombi copy, RowMetaInterface input) {
    return Arrays.asList(((StreamLookupMeta) copy.meta).getKeystream());
  }

  public static List<String> ofStringOperations(StepMetaDataCombi copy, RowMetaInterface input) {
    return Arrays.asList(((StringOperationsMeta) copy.meta).getFieldInStream());
  }

  public static List<String> ofStringCut(StepMetaDataCombi copy, RowMetaInterface input) {
    return Arrays.asList(((StringCutMeta) copy.meta).getFieldInStream());
  }

  public static List<String> ofReplace(StepMetaDataCombi copy, RowMetaInterface input) {
    ReplaceStringMeta settings = (ReplaceStringMeta) copy.meta;
    List<String> names = new ArrayList<>(Arrays.asList(settings.getFieldInStream()));
    Collections.addAll(names, settings.getFieldReplaceByString());
    return names;
  }

  public static List<String> ofValueMapper(StepMetaDataCombi copy, RowMetaInterface input) {
    return Collections.singletonList(((ValueMapperMeta) copy.meta).getFieldToUse());
  }

  public static List<String> ofNumberRange(StepMetaDataCombi copy, RowMetaInterface input) {
    return Collections.singletonList(((NumberRangeMeta) copy.meta).getInputField());
  }

  public static List<String> ofConstants(StepMetaDataCombi copy, RowMetaInterface input) {
    return Collections.emptyList();
  }

  public static List<String> ofRegex(StepMetaDataCombi copy, RowMetaInterface input) {
    RegexEvalData data = (RegexEvalData) copy.data;
    List<String> names = new ArrayList<>();
    for (int field = 0; field < input.size(); field++) {
      boolean used = field == data.indexOfFieldToEvaluate || field == data.indexOfResultField;
      for (int position : data.positions) {
        used |= position == field;
      }
      if (used) {
        names.add(input.getValueMeta(field).getName());
      }
    }
    return names;
  }
}
