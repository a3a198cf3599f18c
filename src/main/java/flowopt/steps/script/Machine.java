package flowopt.steps.script;

import flowopt.ktr.Names;
import java.util.ArrayList;
import java.util.List;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.Name;

/** The memory of the abstract interpreter: variables, the contents of objects, and findings. */
final class Machine {
  /** Calls and loops are followed afresh each time, so that nesting multiplies the work. */
  private static final int MAX_WORK = 300_000;

  /** Copying a state of this many variables costs about as much as one node. */
  private static final int VARIABLES_PER_WORK = 8;

  final Symbols symbols;
  final Inputs inputs;
  final ScriptFacts facts = new ScriptFacts();
  final Statements statements = new Statements(this);
  final Expressions expressions = new Expressions(this);
  final Conditions conditions = new Conditions(this);
  final Members members = new Members(this);
  final Calls calls = new Calls(this);

  State state = State.START;
  Scope scope = Scope.GLOBAL;

  /** Every state since the innermost try began, in any of which its catch may start. */
  State interruptible = State.UNREACHABLE;

  /** All that any array or object ever holds. One set for all of them makes aliases harmless. */
  Kinds elements = Kinds.NONE;

  /** The key of each variable assigned so far, in order. */
  final List<String> assignments = new ArrayList<>();

  int mutations;
  int depth;
  boolean inStartScript;
  boolean startScriptLeftObjects;
  private int work;

  Machine(Symbols symbols, Inputs inputs) {
    this.symbols = symbols;
    this.inputs = inputs;
  }

  /** Code that the interpreter can follow, from the current state to the next. */
  @FunctionalInterface
  interface Action {
    void run() throws NotUnderstood;
  }

  void enter(AstNode node) throws NotUnderstood {
    work += 1 + state.size() / VARIABLES_PER_WORK;
    if (++depth > Code.MAX_DEPTH || work > MAX_WORK) {
      throw NotUnderstood.at(node, "is too intricate to follow");
    }
  }

  void leave() {
    depth--;
  }

  /** Ends in the state after any number of rounds, none included. */
  void repeat(Action round) throws NotUnderstood {
    State before;
    do {
      before = state;
      round.run();
      state = state.or(before);
    } while (!state.equals(before));
  }

  Kinds read(Name node) throws NotUnderstood {
    String name = node.getIdentifier();
    if (symbols.functions.containsKey(name)) {
      throw NotUnderstood.at(node, "uses the function " + name + " as a value");
    }
    return read(name, what -> Code.describe(node, "reads " + Names.quote(name) + what));
  }

  /** Completes a message about the place where a variable is read. */
  @FunctionalInterface
  interface Place {
    String saying(String what);
  }

  Kinds read(String name, Place place) throws NotUnderstood {
    Kinds kinds = state.get(scope.keyOf(name));
    return kinds.mayBe(Kinds.UNASSIGNED)
        ? kinds.without(Kinds.UNASSIGNED).or(valueBeforeRow(name, place))
        : kinds;
  }

  private Kinds valueBeforeRow(String name, Place place) throws NotUnderstood {
    if (name.equals("row") || name.equals("rowMeta")) {
      throw new NotUnderstood(place.saying(", which reaches fields by position"), false);
    }
    boolean certain = inputs.has(name, symbols.declared.contains(name));
    Kinds constant = Library.CONSTANTS.get(name);
    if (constant != null && !certain) {
      return constant;
    }
    boolean possible = certain || inputs.mayHave(name);
    if (possible && inStartScript) {
      throw new NotUnderstood(place.saying(" from the first row"), false);
    }
    if (possible) {
      facts.reads.add(name);
    }
    if (!certain && symbols.assignedPerRow.contains(name)) {
      facts.keepsState(place.saying(", which may still hold an earlier row's value"));
    } else if (!possible && !symbols.declared.contains(name)) {
      throw new NotUnderstood(place.saying(", which is neither a field nor a variable"), false);
    }
    if (!certain) {
      facts.canThrow(place.saying(", which may have no value"));
    }
    return certain ? inputs.kindsOf(name) : Kinds.ANY;
  }

  void assign(String name, Kinds kinds) {
    assignments.add(scope.keyOf(name));
    state = state.with(scope.keyOf(name), kinds);
    interruptible = interruptible.reachable ? interruptible.or(state) : interruptible;
  }

  void store(Kinds kinds) {
    elements = elements.or(kinds);
  }

  void mutate(AstNode node, Kinds object) throws NotUnderstood {
    if (object.mayBe(Kinds.OUTLIVES_ROW)) {
      throw NotUnderstood.at(node, "changes an object that may outlive the row");
    }
    if (startScriptLeftObjects) {
      keepsState(node, "changes an object that the start script may have made");
    }
    mutations++;
  }

  /** The value is turned into text or a number. */
  void convert(AstNode node, Kinds value) {
    if (!value.isAlways(Kinds.CONVERTIBLE)) {
      canThrow(node, "converts a value that may be an object");
    }
  }

  void canThrow(AstNode node, String what) {
    facts.canThrow(Code.describe(node, what));
  }

  void keepsState(AstNode node, String what) {
    facts.keepsState(Code.describe(node, what));
  }
}
