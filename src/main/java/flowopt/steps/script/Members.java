package flowopt.steps.script;

import flowopt.ktr.Names;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ElementGet;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.StringLiteral;

/** Follows {@code a.b} and {@code a[b]}. */
final class Members {
  private static final Set<String> OF_EVERY_OBJECT =
      Library.names(
          "toString toLocaleString toSource valueOf hasOwnProperty isPrototypeOf"
              + " propertyIsEnumerable __defineGetter__ __defineSetter__ __lookupGetter__"
              + " __lookupSetter__");

  private static final Kinds SEQUENCE = Kinds.STRING.or(Kinds.ARRAY);

  private final Machine machine;

  Members(Machine machine) {
    this.machine = machine;
  }

  /** Evaluates the object and the key. */
  Member locate(AstNode node) throws NotUnderstood {
    if (node instanceof ElementGet) {
      Kinds object = receiver(((ElementGet) node).getTarget());
      AstNode key = ((ElementGet) node).getElement();
      Kinds keyKinds = machine.expressions.evaluate(key);
      machine.convert(node, keyKinds);
      String name = key instanceof StringLiteral ? ((StringLiteral) key).getValue() : null;
      return new Member(node, object, name, keyKinds.isAlways(Kinds.NUMBER));
    }
    PropertyGet get = (PropertyGet) node;
    String global = Library.globalName(node);
    if (global != null && !Library.CONSTANTS.containsKey(global)) {
      throw NotUnderstood.at(node, "uses " + global);
    }
    Kinds object = global != null ? Kinds.INHERITED : receiver(get.getTarget());
    return new Member(node, object, get.getProperty().getIdentifier(), false);
  }

  /** Evaluates the left side of a dot or bracket, which fails on null. */
  Kinds receiver(AstNode node) throws NotUnderstood {
    Kinds kinds = machine.expressions.evaluate(node);
    if (kinds.mayBe(Kinds.MISSING)) {
      String what = node instanceof Name ? Names.quote(((Name) node).getIdentifier()) : "a value";
      machine.canThrow(node, "uses a member of " + what + ", which may be null");
    }
    return kinds.without(Kinds.MISSING);
  }

  /** A property or element of an object that has been evaluated. */
  final class Member {
    private final AstNode node;
    private final Kinds object;
    private final @Nullable String name;
    private final boolean isIndex;

    private Member(AstNode node, Kinds object, @Nullable String name, boolean isIndex) {
      this.node = node;
      this.object = object;
      this.name = name;
      this.isIndex = isIndex;
    }

    Kinds read() {
      if (Library.globalName(node) != null
          || ("length".equals(name) && object.isAlways(SEQUENCE))) {
        return Kinds.NUMBER;
      }
      Kinds stored = machine.elements.or(Kinds.UNDEFINED);
      if (isIndex && object.isAlways(SEQUENCE.or(Kinds.OBJECT))) {
        return object.mayBe(Kinds.STRING) ? stored.or(Kinds.STRING) : stored;
      }
      if (object.isAlways(Kinds.OBJECT)) {
        return isOwnName() ? stored : stored.or(Kinds.INHERITED);
      }
      if (object.mayBe(Kinds.GLOBAL_REGEX) && "lastIndex".equals(name)) {
        machine.keepsState(node, "reads the lastIndex of a global regular expression");
      }
      machine.canThrow(node, "reads a member that the value may not have");
      Kinds unknown = stored.or(Kinds.OTHER).or(Kinds.INHERITED);
      return object.mayBe(Kinds.OUTLIVES_ROW) ? unknown.or(Kinds.OLDER_OBJECT) : unknown;
    }

    Kinds write(Kinds value) throws NotUnderstood {
      // Functions and the literals of regular expressions may be made once for all rows.
      boolean permanent = object.mayBe(Kinds.INHERITED.or(Kinds.ANY_REGEX));
      machine.mutate(node, permanent ? Kinds.OLDER_OBJECT : object);
      if (!object.isAlways(Kinds.OBJECT) || !(isIndex || isOwnName())) {
        // A large index makes an array so long that joining or walking it does not end.
        machine.canThrow(node, "sets a member whose name or index may be unfit");
      }
      machine.store(value);
      return value;
    }

    private boolean isOwnName() {
      return name != null && !OF_EVERY_OBJECT.contains(name);
    }
  }
}
