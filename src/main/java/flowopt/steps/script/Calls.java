package flowopt.steps.script;

import flowopt.steps.script.Builtin.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.NewExpression;
import org.mozilla.javascript.ast.PropertyGet;

/** Follows calls: into the script's own functions, and by the {@link Library} for the rest. */
final class Calls {
  private final Machine machine;
  private final Set<FunctionNode> active = new HashSet<>();

  Calls(Machine machine) {
    this.machine = machine;
  }

  Kinds evaluate(FunctionCall call) throws NotUnderstood {
    String name = Library.globalName(call.getTarget());
    boolean constructs = call instanceof NewExpression;
    FunctionNode own = ownFunction(call.getTarget());
    Builtin builtin = name == null || own != null ? null : Library.function(name);
    if (constructs && (builtin == null || !builtin.result.mayBe(Library.CONSTRUCTED))) {
      throw NotUnderstood.at(call, "uses new on " + (name == null ? "a method" : name));
    }
    if (name == null) {
      return callMethod(call, (PropertyGet) call.getTarget());
    }
    List<Kinds> arguments = new ArrayList<>();
    for (AstNode argument : call.getArguments()) {
      arguments.add(machine.expressions.evaluate(argument));
    }
    if (own != null) {
      return invoke(call, own, arguments, Kinds.UNDEFINED);
    }
    if (builtin == null || machine.inputs.has(name, true)) {
      throw NotUnderstood.at(call, "calls " + name + (builtin == null ? "" : ", which is a field"));
    }
    if (name.equals("Date") && (!constructs || arguments.isEmpty())) {
      machine.facts.isVolatile = true;
      return constructs ? Kinds.DATE : Kinds.STRING;
    }
    Kinds result = apply(call, name, builtin, arguments);
    // Whatever its flags, a RegExp that is made for one row takes its lastIndex no further.
    // Without new, none is made from one that exists.
    boolean reused =
        !constructs && arguments.size() == 1 && arguments.get(0).mayBe(Kinds.GLOBAL_REGEX);
    return name.equals("RegExp") && (machine.inStartScript || reused) ? Kinds.ANY_REGEX : result;
  }

  private Kinds callMethod(FunctionCall call, PropertyGet callee) throws NotUnderstood {
    Name method = callee.getProperty();
    String name = method.getIdentifier();
    Kinds receiver = machine.members.receiver(callee.getTarget());
    List<Builtin> candidates = Library.methods(name);
    List<Kinds> arguments = argumentsOf(call, candidates.get(0), receiver);
    Kinds unmatched = receiver;
    for (Builtin candidate : candidates) {
      unmatched = unmatched.without(candidate.receiver);
    }
    boolean doubtful = !unmatched.equals(Kinds.NONE);
    if (doubtful) {
      machine.canThrow(method, "calls " + name + " on a value that may not have it");
    }
    Kinds result = doubtful ? Kinds.OTHER : Kinds.NONE;
    for (Builtin candidate : candidates) {
      if (doubtful || receiver.mayBe(candidate.receiver)) {
        if (candidate.has(Trait.CHANGES_RECEIVER)) {
          machine.mutate(method, receiver);
        }
        if (candidate.has(Trait.RESUMES) && receiver.mayBe(Kinds.GLOBAL_REGEX)) {
          machine.keepsState(
              method, "calls " + name + " on a global regular expression, which keeps lastIndex");
        }
        result = result.or(apply(method, name, candidate, arguments));
      }
    }
    return result;
  }

  /** A callback stands in the list as the kinds that it returns. */
  private List<Kinds> argumentsOf(FunctionCall call, Builtin method, Kinds receiver)
      throws NotUnderstood {
    int position = method.callbackPosition();
    List<Kinds> arguments = new ArrayList<>();
    FunctionNode callback = null;
    for (AstNode argument : call.getArguments()) {
      if (arguments.size() == position) {
        callback =
            argument instanceof FunctionNode ? (FunctionNode) argument : ownFunction(argument);
      }
      boolean isCallback = callback != null && arguments.size() == position;
      arguments.add(isCallback ? Kinds.NONE : machine.expressions.evaluate(argument));
    }
    if (callback != null) {
      Kinds element = receiver.isAlways(Kinds.ARRAY) ? machine.elements : Kinds.ANY;
      Kinds first = method.has(Trait.VISITS) ? element : Kinds.STRING;
      Kinds others = first.or(Kinds.NUMBER).or(Kinds.UNDEFINED).or(receiver);
      FunctionNode function = callback;
      machine.repeat(
          () -> {
            Kinds result = invoke(call, function, Collections.singletonList(first), others);
            arguments.set(position, arguments.get(position).or(result));
          });
    }
    return arguments;
  }

  private Kinds apply(AstNode node, String name, Builtin builtin, List<Kinds> arguments) {
    if (builtin.canFailOn(arguments)) {
      machine.canThrow(node, "calls " + name + ", which fails on some values");
    }
    Kinds given = arguments.stream().reduce(Kinds.NONE, Kinds::or);
    machine.facts.isVolatile |= builtin.has(Trait.VOLATILE);
    if (builtin.has(Trait.STORES)) {
      machine.store(given);
    }
    if (builtin.has(Trait.MAKES_PIECES)) {
      // A group that took no part in a match is undefined.
      machine.store(
          given.mayBe(Kinds.ANY_REGEX) || builtin.has(Trait.RESUMES)
              ? Kinds.STRING.or(Kinds.UNDEFINED)
              : Kinds.STRING);
    }
    if (builtin.has(Trait.CONVERTS_ELEMENTS)) {
      machine.convert(node, machine.elements);
    }
    return builtin
        .result
        .or(builtin.has(Trait.RETURNS_ELEMENT) ? machine.elements : Kinds.NONE)
        .or(builtin.has(Trait.RETURNS_ARGUMENT) ? given : Kinds.NONE);
  }

  private @Nullable FunctionNode ownFunction(AstNode node) throws NotUnderstood {
    if (!(node instanceof Name)) {
      return null;
    }
    String name = ((Name) node).getIdentifier();
    FunctionNode function = machine.symbols.functions.get(name);
    if (function != null && machine.state.get(name).mayBe(Kinds.UNASSIGNED)) {
      throw NotUnderstood.at(node, "calls " + name + " before it is defined");
    }
    return function;
  }

  /** Parameters beyond the arguments get the kinds {@code rest}. */
  private Kinds invoke(AstNode call, FunctionNode function, List<Kinds> arguments, Kinds rest)
      throws NotUnderstood {
    if (!active.add(function)) {
      throw NotUnderstood.at(call, "calls a function recursively");
    }
    if (function.getFunctionType() == FunctionNode.ARROW_FUNCTION || function.isGenerator()) {
      throw NotUnderstood.at(function, "uses an arrow function or a generator");
    }
    Set<String> locals = new HashSet<>();
    function.getSymbols().forEach(symbol -> locals.add(symbol.getName()));
    Scope caller = machine.scope;
    boolean isInline = function.getParent() instanceof FunctionCall;
    machine.scope = new Scope(isInline ? caller : Scope.GLOBAL, locals, machine.depth);
    for (String local : locals) {
      machine.enter(function);
      machine.assign(local, Kinds.UNDEFINED);
      machine.leave();
    }
    for (int i = 0; i < function.getParams().size(); i++) {
      Kinds kinds = i < arguments.size() ? arguments.get(i) : rest;
      machine.expressions.assign(function.getParams().get(i), kinds);
    }
    Kinds result = machine.statements.runBody(function.getBody());
    machine.scope = caller;
    active.remove(function);
    return result;
  }
}
