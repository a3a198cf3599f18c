package flowopt.steps.compute;

import flowopt.steps.StepType;
import flowopt.steps.java.Janino;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class ComputeSteps {
  private ComputeSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "constant":
        return new Constant();
      case "calculator":
        return new Calculator();
      case "formula":
        return new Formula();
      case "sequence":
        return new Sequence();
      case "stringoperations":
      case "stringcut":
        return new TextEdit();
      case "valuemapper":
        return new ValueMapper();
      case "ifnull":
        return new IfNull();
      case "scriptvaluemod":
        return new JavaScript();
      case "setvalueconstant":
        return new SetValueConstant();
      case "setvaluefield":
        return new SetValueField();
      case "nullif":
        return new NullIf();
      case "numberrange":
        return new NumberRange();
      case "replacestring":
        return new ReplaceString();
      case "concatfields":
        return new ConcatFields();
      case "regexeval":
        return new RegexEval();
      case "fileexists":
        return new FileExists();
      case "checksum":
        return new CheckSum();
      case "fieldschangesequence":
        return new FieldsChangeSequence();
      case "randomvalue":
        return Ambient::randomValue;
      case "systeminfo":
        return Ambient::systemInfo;
      case "getvariable":
        return Ambient::getVariable;
      case "janino":
        return new Janino();
      default:
        return null;
    }
  }
}
