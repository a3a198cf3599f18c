package flowopt.steps.script;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one built-in function or method returns, and when it cannot fail. */
final class Builtin {
  /** Something that a call does besides returning a value. */
  enum Trait {
    /** May fail whatever the kinds of its arguments, or is missing from Kettle's oldest Rhino. */
    FAILS,
    VOLATILE,
    CHANGES_RECEIVER,
    /** Its arguments, or its callback's results, end up in an array. */
    STORES,
    /** It makes an array of pieces of text. */
    MAKES_PIECES,
    RETURNS_ELEMENT,
    RETURNS_ARGUMENT,
    CONVERTS_ELEMENTS,
    /** On a global regular expression, it goes on from the last match. */
    RESUMES,
    /** Its first argument is a function that it calls on the elements. */
    VISITS,
    /** Its second argument may be a function that it calls on each match. */
    REPLACES
  }

  final Kinds receiver;
  final Kinds result;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private @Nullable List<Kinds> parameters;
  private Kinds eachArgument = Kinds.CONVERTIBLE;

  Builtin(Kinds receiver, Kinds result, Trait... traits) {
    this.receiver = receiver;
    this.result = result;
    this.traits.addAll(Arrays.asList(traits));
  }

  /** It fails unless it gets exactly these arguments. */
  Builtin taking(Kinds... kinds) {
    parameters = Arrays.asList(kinds);
    return this;
  }

  /** It does not convert its arguments, so that none can make it fail. */
  Builtin takingAnything() {
    eachArgument = Kinds.ANY;
    return this;
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Which argument may be a function, or -1. */
  int callbackPosition() {
    return has(Trait.VISITS) ? 0 : has(Trait.REPLACES) ? 1 : -1;
  }

  boolean canFailOn(List<Kinds> arguments) {
    if (has(Trait.FAILS) || (parameters != null && parameters.size() != arguments.size())) {
      return true;
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (!arguments.get(i).isAlways(parameters == null ? eachArgument : parameters.get(i))) {
        return true;
      }
    }
    return false;
  }
}
