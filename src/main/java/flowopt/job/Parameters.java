package flowopt.job;

import flowopt.job.Text.Origin;
import flowopt.ktr.Element;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Gives a called file its parameters, as Kettle does. */
final class Parameters {
  private Parameters() {}

  static void declare(Element file, Scope scope, Function<String, Optional<Text>> passed) {
    for (Element parameter : file.all((file.is("job") ? "" : "info/") + "parameters/parameter")) {
      String name = parameter.text("name");
      scope.declare(
          name,
          passed
              .apply(name)
              .filter(value -> !value.text.isEmpty())
              .orElse(Text.of(parameter.text("default_value"), Origin.DEFAULT)));
    }
  }

  static void pass(Call call, Element file, Scope outer, Scope inner) {
    Element settings = call.xml.find(call.kind.parameters).orElse(Element.of("parameters"));
    Map<String, Text> named = named(settings, outer);
    boolean all =
        call.kind.isEntry()
            ? settings.flagOrOn("pass_all_parameters")
            : call.kind == CallKind.TEMPLATE || settings.flag("inherit_all_vars");
    if (!all && !call.kind.isEntry()) {
      inner.forgetCaller();
    }
    // A Job entry sets only the parameters that its job declares, and only from parameters.
    boolean isStrict = call.kind == CallKind.JOB;
    if (!isStrict) {
      named.forEach(inner::set);
    }
    declare(
        file,
        inner,
        name -> {
          if (named.containsKey(name)) {
            return Optional.of(named.get(name));
          }
          return outer
              .raw(name)
              .filter(any -> all && (!isStrict || outer.parameters().contains(name)));
        });
  }

  private static Map<String, Text> named(Element settings, Scope outer) {
    Map<String, Text> named = new HashMap<>();
    for (Element given : settings.children()) {
      boolean ofEntry = given.is("parameter");
      String name = given.text(ofEntry ? "name" : "variable");
      String value = given.text(ofEntry ? "value" : "input");
      if (!given.text(ofEntry ? "stream_name" : "field").trim().isEmpty()) {
        named.put(name, fromRow(name, outer));
      } else if (!name.isEmpty() && !value.isEmpty()) {
        named.put(name, outer.fill(value).asSetting());
      }
    }
    return named;
  }

  /** A value that is known already, as from --param, stands in for the row's. */
  static Text fromRow(String name, Scope scope) {
    return scope
        .raw(name)
        .filter(known -> !known.text.isEmpty())
        .map(known -> known.atMost(Origin.RUN_TIME))
        .orElse(Text.setAtRunTime(name));
  }
}
