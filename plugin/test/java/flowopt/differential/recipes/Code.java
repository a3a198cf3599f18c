package flowopt.differential.recipes;

import static flowopt.differential.Xml.field;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Field;
import java.util.ArrayList;
import java.util.List;

/** Steps that hold code. In a template, A and B are fields of one type, and R is the result. */
final class Code {
  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(8, Code::script), new Recipe(5, Code::formula), new Recipe(4, Code::janino));

  private static final List<String> TEXT_SCRIPTS =
      List.of(
          "var #R = #A + '-' + #B;",
          "var #R = #A == null ? 'north' : #A.toUpperCase();",
          "var #R = #A.substring(0, 2);",
          "var #R = ''; if (#A != null && #A.length > 4) { #R = #B; }",
          "var #R = (#A === '') + ' ' + (#A === null);",
          "var #R = String(#A).split(',').reverse().join('');",
          "var #R = String(#A).replace(/o/g, '0'); // not qty",
          "var #R = '' + row[1];",
          "var #R = '' + getInputRowMeta().size();");
  private static final List<String> NUMBER_SCRIPTS =
      List.of(
          "var #R = #A + #B;",
          "var #R = 0; for (var i = 0; i < 3; i++) { #R += #A * i; }",
          "var #R = Math.max(#A, 2) % 3;",
          "var #R = #A / #B;",
          "var #R = #A.toFixed(0) * 1;",
          "var #R = #A > 2 ? 1 : null;");
  private static final List<String> SCRIPTS_WITH_MEMORY =
      List.of(
          "var #R; if (#A != #B) { #R = #A; }",
          "var before; var #R = before == null ? #A : before; before = #A;",
          "if (typeof seen == 'undefined') { seen = #A; } var #R = seen;");

  private Code() {}

  private static String fill(Pipe pipe, String template, Field field) {
    return template.replace("#A", field.name()).replace("#B", pipe.like(field).name());
  }

  private static boolean isPlain(Domain domain) {
    return domain.isText() || domain == Domain.WHOLE || domain == Domain.REAL;
  }

  private static void script(Pipe pipe) {
    pipe.with(
        Code::isPlain,
        field -> {
          List<String> kind = field.domain().isText() ? TEXT_SCRIPTS : NUMBER_SCRIPTS;
          kind = pipe.ordered && pipe.dice.percent(12) ? SCRIPTS_WITH_MEMORY : kind;
          String code = fill(pipe, pipe.dice.pick(kind), field);
          if (code.matches(".*(substring|toFixed| / ).*")) {
            pipe.guard();
          }
          boolean replaces = !pipe.lazy && pipe.dice.percent(20);
          String name = replaces ? field.name() : pipe.append(field.domain());
          String output =
              field("name", name, "rename", name, "type", field.type(), "replace", replaces);
          addScript(pipe, code.replace("#R", name), output);
        });
  }

  static void skippingScript(Pipe pipe, Field field) {
    String test = pipe.dice.oneOf("#A == null", "#A === ''", "#A == 3", "#A == 'north'", "#A < #B");
    String code =
        pipe.ordered && pipe.dice.percent(15)
            ? "if (" + test + ") { trans_Status = SKIP_TRANSFORMATION; }"
            : "trans_Status = " + test + " ? SKIP_TRANSFORMATION : CONTINUE_TRANSFORMATION;";
    addScript(pipe, fill(pipe, code, field), "");
  }

  private static void addScript(Pipe pipe, String code, String outputs) {
    String tab = tags("jsScript_type", 0, "jsScript_name", "Script 1", "jsScript_script", code);
    pipe.add(
        "ScriptValueMod",
        tags(
                "compatible",
                !pipe.lazy && pipe.dice.percent(8),
                "optimizationLevel",
                pipe.dice.oneOf(-1, -1, 9))
            + in("jsScripts/jsScript", tab)
            + outputs);
  }

  private static void formula(Pipe pipe) {
    pipe.with(
        domain -> domain.isText() || domain.isNumeric(),
        field -> {
          pipe.guard();
          String text =
              field.domain().isText()
                  ? pipe.dice.oneOf("[#A] & [#B]", "UPPER([#A])", "IF(ISBLANK([#A]);\"west\";[#B])")
                  : pipe.dice.oneOf("[#A] + [#B]", "[#A]", "IF([#A] > 2;[#B];1)", "10 / [#A]");
          boolean asText = pipe.ordered && pipe.dice.percent(15);
          expression(
              pipe, "Formula", fill(pipe, text, field), asText ? Domain.WORD : field.domain());
        });
  }

  private static void janino(Pipe pipe) {
    pipe.with(
        domain -> domain.isText() || domain == Domain.WHOLE,
        field -> {
          pipe.guard();
          String text =
              field.domain().isText()
                  ? pipe.dice.oneOf("#A + \"-\" + #B", "#A.trim()", "#A == null ? \"west\" : #B")
                  : pipe.dice.oneOf("#A == null ? 0L : #A.longValue() * 2", "10L / #A.longValue()");
          expression(pipe, "Janino", fill(pipe, text, field), field.domain());
        });
  }

  private static void expression(Pipe pipe, String type, String text, Domain result) {
    List<String> replaced = new ArrayList<>();
    if (!pipe.lazy && pipe.dice.percent(20)) {
      pipe.with(result::equals, field -> replaced.add(field.name()));
    }
    String name = replaced.isEmpty() ? pipe.append(result) : "unused";
    pipe.add(
        type,
        in(
            "formula",
            tags("field_name", name, "formula_string", text, "value_type", result.type)
                + tags("replace_field", String.join("", replaced))));
  }

  static void javaFilter(Pipe pipe, Field field) {
    boolean unguarded = pipe.dice.percent(30);
    if (unguarded) {
      pipe.guard();
    }
    String test =
        field.domain().isText()
            ? pipe.dice.oneOf(
                "#A.length() > 1",
                "!#A.equals(#B)",
                "!#A.startsWith(\"n\")",
                "#A.length() < 5 || #A.charAt(4) > 'H'",
                "#A.length() < 4 || #A.charAt(4) > 'H'")
            : field.domain().isNumeric() ? "#A.doubleValue() > 1" : "!#A.equals(#B)";
    boolean named = pipe.dice.percent(50);
    pipe.add(
        "JavaFilter",
        tags("condition", fill(pipe, unguarded ? test : "#A == null || " + test, field))
            + tags("send_true_to", named ? Pipe.NEXT : "")
            + tags("send_false_to", named ? Filters.OTHER : ""));
    if (named) {
      Filters.discard(pipe.branch(Filters.OTHER));
    }
  }
}
