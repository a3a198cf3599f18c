package flowopt.steps.script;

import static flowopt.steps.script.Library.names;

import java.util.List;
import java.util.Set;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ElementGet;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.StringLiteral;
import org.mozilla.javascript.ast.WithStatement;

/**
 * Checks that a script cannot reach outside its step: every call is to a function of its own or of
 * the {@link Library}. This looks at all the code, so it holds even where the interpreter gives up.
 */
final class Reach {
  private static final Set<String> GATEWAYS =
      names("_step_ Packages java javax eval Function Script JavaAdapter JavaImporter globalThis");

  /** Rhino defines these as Java packages, but they also make good names for fields. */
  private static final Set<String> PACKAGES = names("com org net edu");

  private static final Set<String> REFLECTION =
      names("__proto__ __parent__ __iterator__ __noSuchMethod__ constructor prototype");

  private final Symbols symbols;

  /** The names that must keep their meaning. */
  private final Set<String> relied = names("undefined Array Object String Number Boolean RegExp");

  private Reach(Symbols symbols) {
    this.symbols = symbols;
    relied.addAll(Library.CONSTANTS.keySet());
    relied.addAll(symbols.functions.keySet());
  }

  static void check(List<Code> scripts, Symbols symbols) throws NotUnderstood {
    Reach reach = new Reach(symbols);
    for (Code script : scripts) {
      for (AstNode node : script.nodes) {
        reach.check(node);
      }
    }
    for (Name name : symbols.bindings) {
      if (reach.relied.contains(name.getIdentifier())) {
        throw NotUnderstood.escapeAt(name, "redefines " + name.getIdentifier());
      }
    }
  }

  private void check(AstNode node) throws NotUnderstood {
    if (node instanceof FunctionCall) {
      checkCall((FunctionCall) node);
    } else if (node instanceof Name) {
      checkName((Name) node);
    } else if (node instanceof ElementGet) {
      AstNode key = ((ElementGet) node).getElement();
      if (key instanceof StringLiteral && REFLECTION.contains(((StringLiteral) key).getValue())) {
        throw NotUnderstood.escapeAt(node, "uses " + ((StringLiteral) key).getValue());
      }
    } else if (node instanceof WithStatement) {
      throw NotUnderstood.escapeAt(node, "uses with");
    } else if (node.getType() == Token.THIS) {
      throw NotUnderstood.escapeAt(node, "uses this");
    }
  }

  private void checkName(Name node) throws NotUnderstood {
    String name = node.getIdentifier();
    AstNode parent = node.getParent();
    boolean isProperty =
        (parent instanceof PropertyGet && node.equals(((PropertyGet) parent).getProperty()))
            || (parent instanceof ObjectProperty
                && node.equals(((ObjectProperty) parent).getLeft()));
    if (isProperty ? REFLECTION.contains(name) : GATEWAYS.contains(name)) {
      throw NotUnderstood.escapeAt(node, "uses " + name);
    }
    if (!isProperty && parent instanceof PropertyGet) {
      String member = ((PropertyGet) parent).getProperty().getIdentifier();
      if (PACKAGES.contains(name) && !member.equals("length") && !Library.hasMethod(member)) {
        throw NotUnderstood.escapeAt(node, "uses the Java package " + name + "." + member);
      }
      if (Library.NAMESPACES.contains(name)) {
        relied.add(name);
      }
    }
  }

  private void checkCall(FunctionCall call) throws NotUnderstood {
    AstNode callee = call.getTarget();
    String global = Library.globalName(callee);
    if (global != null) {
      if (!symbols.functions.containsKey(global)
          && Library.function(global) == null
          && !Library.HARMLESS.contains(global)) {
        throw NotUnderstood.escapeAt(callee, "calls " + global);
      }
      relied.add(global);
    } else if (!(callee instanceof PropertyGet)) {
      throw NotUnderstood.escapeAt(call, "calls a computed function");
    } else {
      checkMethod(((PropertyGet) callee).getProperty(), call.getArguments());
    }
  }

  private void checkMethod(Name method, List<AstNode> arguments) throws NotUnderstood {
    String name = method.getIdentifier();
    if (!Library.hasMethod(name)) {
      throw NotUnderstood.escapeAt(method, "calls the method " + name);
    }
    if (Library.methods(name).get(0).has(Builtin.Trait.VISITS) && !arguments.isEmpty()) {
      AstNode callback = arguments.get(0);
      if (!(callback instanceof FunctionNode)
          && !symbols.functions.containsKey(Library.globalName(callback))) {
        throw NotUnderstood.escapeAt(callback, "passes a callback that it does not define");
      }
    }
  }
}
