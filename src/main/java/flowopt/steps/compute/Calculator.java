package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.STRING;
import static flowopt.steps.field.FieldType.TIMESTAMP;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.DayRole;
import flowopt.steps.Declaration;
import flowopt.steps.Parsers;
import flowopt.steps.StepType;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Masks;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Calculator. Each line can read the results of the lines above it, temporary ones too. */
final class Calculator implements StepType {
  private static final List<String> OPERANDS = Arrays.asList("field_a", "field_b", "field_c");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d{1,18}");

  /** These make a character of any number, which may be that of half a character. */
  private static final Pattern SPELLS_CHARACTERS =
      Pattern.compile("(?i)UNESCAPE_.*|HEX_TO_CHAR_DECODE");

  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    List<Element> lines = step.xml().all("calculation");
    Results results = new Results(step, lines);
    Parsers parsers = new Parsers(step);
    step.fields().ignores(Aspect.FLAGS);
    step.optionalParts(
        lines,
        line -> {
          results.startNext();
          Optional<Calculation> function = Calculation.withCode(line.text("calc_type"));
          if (function.isPresent()) {
            List<Column> operands = readOperands(step, line, function.get(), results);
            for (int i = 1; i < operands.size(); i++) {
              parsers.convert(
                  operands.get(i), function.get().takesOthersAs(operands.get(0).type()));
            }
            calculate(step, line, function.get(), operands);
          } else {
            step.notUnderstood("the calculation of " + nameOf(line) + " is not known");
          }
        });
    for (Element line : lines) {
      if (line.flag("remove")) {
        step.fields().remove(line.text("field_name"));
      }
    }
  }

  /** The operands up to the first gap. Kettle fetches every one that is named, needed or not. */
  private static List<Column> readOperands(
      Declaration step, Element line, Calculation function, Results results) {
    List<Column> operands = new ArrayList<>();
    for (int i = 0; i < OPERANDS.size(); i++) {
      Element tag = line.at(OPERANDS.get(i));
      boolean literal = i == 0 && function.family() == Calculation.Family.CONSTANT;
      if (!literal && !tag.text().isEmpty()) {
        results.refuseIfLater(tag.text());
        Column column = step.fields().read(tag);
        if (operands.size() == i) {
          operands.add(column);
        }
      }
    }
    return operands;
  }

  private static void calculate(
      Declaration step, Element line, Calculation function, List<Column> operands) {
    String typeName = line.text("value_type");
    boolean untyped =
        typeName.isEmpty() || typeName.equals("-") || "None".equalsIgnoreCase(typeName);
    FieldType type = untyped ? function.defaultType() : FieldType.named(typeName);
    List<FieldType> types = new ArrayList<>();
    operands.forEach(operand -> types.add(operand.type()));
    Optional<FieldType> result = function.safeResult(types);
    if (!result.isPresent() || line.text("field_a").isEmpty()) {
      step.canThrow("the calculation of " + nameOf(line) + " fails on some values");
    } else if (!converts(line, result.get(), type) && !isPlainNumber(line, function, type)) {
      step.canThrow("it converts the result for " + nameOf(line) + " to another type");
    }
    // Kettle 8.1 converts no operand first, and 9.5 only two. So an empty one is not taken for
    // null, and ABS takes its own result for bytes.
    for (Column operand : operands) {
      if (operand.shape().has(Trait.LAZY)
          && operand.type() != STRING
          && !passesOn(function, operands)) {
        step.canThrow("it can fail on a valid value of the lazy " + operand);
      }
    }
    if (SPELLS_CHARACTERS.matcher(line.text("calc_type")).matches()) {
      step.fields().cutText();
    }
    if (function.family() == Calculation.Family.READS_FILE) {
      step.staysPut("it reads a file for each row");
      step.readsFiles();
    }
    Shape shape = Shape.of(type);
    if (function.family() == Calculation.Family.CONSTANT) {
      shape = shape.with(Trait.EXACT);
    } else if (!result.isPresent() && function.mayMislabel(types, type)) {
      shape = Overwritten.unreliable(shape);
    } else if (passesOn(function, operands)) {
      shape = passedOn(shape, operands.get(0).shape());
    }
    ignoreAspects(step, function, operands, type);
    boolean makesDate =
        type == FieldType.DATE && !operands.isEmpty() && declareDay(step, line, operands.get(0));
    step.fields().append(line.text("field_name"), makesDate ? shape.withFreshObjects() : shape);
  }

  /** The text functions, and some of the others, call toString on whatever object they get. */
  private static void ignoreAspects(
      Declaration step, Calculation function, List<Column> operands, FieldType result) {
    Calculation.Family family = function.family();
    boolean numbers =
        family != Calculation.Family.PARTIAL
            && family != Calculation.Family.READS_FILE
            && operands.stream().allMatch(operand -> operand.type().isNumeric());
    for (Column operand : operands) {
      if (family == Calculation.Family.COPY || family == Calculation.Family.CALENDAR) {
        step.fields().ignoresObjectOf(operand, result);
      }
      if (numbers || family == Calculation.Family.TEXT) {
        step.fields().ignoresFormatOf(operand);
      }
    }
  }

  /** Returns whether the line makes a new date of the operand's day. */
  private static boolean declareDay(Declaration step, Element line, Column operand) {
    String code = line.text("calc_type");
    if (code.equalsIgnoreCase("COPY_FIELD") && operand.type() == STRING) {
      step.plays(() -> DayRole.parses(operand, line.text("conversion_mask")));
      return true;
    }
    if (code.equalsIgnoreCase("REMOVE_TIME_FROM_DATE") && operand.type() == FieldType.DATE) {
      step.plays(() -> Optional.of(DayRole.keeps()));
      return true;
    }
    return false;
  }

  private static boolean converts(Element line, FieldType result, FieldType type) {
    return result.alwaysConvertsTo(type) && Masks.canFormat(result, line.text("conversion_mask"));
  }

  private static boolean passesOn(Calculation function, List<Column> operands) {
    return function.family() == Calculation.Family.COPY && !operands.isEmpty();
  }

  /** A copy of the same type is the very object: a Timestamp in a Date, or in 8.1 lazy bytes. */
  private static Shape passedOn(Shape declared, Shape source) {
    if (source.has(Trait.LAZY) && source.type() == declared.type() && source.type() != STRING) {
      return Overwritten.unreliable(declared);
    }
    return source.type() == TIMESTAMP ? declared.with(Trait.EXACT, false) : declared;
  }

  private static boolean isPlainNumber(Element line, Calculation function, FieldType type) {
    return function.family() == Calculation.Family.CONSTANT
        && type.isNumeric()
        && WHOLE_NUMBER.matcher(line.text("field_a")).matches()
        && line.text("conversion_mask").isEmpty();
  }

  private static String nameOf(Element line) {
    return Names.quote(line.text("field_name"));
  }
}
