package flowopt.steps.script;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.CatchClause;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.UpdateExpression;
import org.mozilla.javascript.ast.VariableInitializer;

/** The names that a step's scripts define. Scopes are ignored, which errs towards caution. */
final class Symbols {
  /** The functions defined at the top level, by declaration or by {@code var f = function}. */
  final Map<String, FunctionNode> functions = new HashMap<>();

  final Set<String> declared = new HashSet<>();

  /** Assigned by code that may run for each row. */
  final Set<String> assignedPerRow = new HashSet<>();

  /** Each place that gives a name a value, other than the first definition of a function. */
  final List<Name> bindings = new ArrayList<>();

  void add(Code code, boolean runsPerRow) {
    for (AstNode node : code.nodes) {
      boolean perRow = runsPerRow || node.getEnclosingFunction() != null;
      if (node instanceof FunctionNode) {
        addFunction((FunctionNode) node);
      } else if (node instanceof VariableInitializer) {
        addVariable((VariableInitializer) node, perRow);
      } else if (node instanceof Assignment) {
        assign(((Assignment) node).getLeft(), perRow);
      } else if (node instanceof UpdateExpression) {
        assign(((UpdateExpression) node).getOperand(), perRow);
      } else if (node instanceof ForInLoop) {
        assign(((ForInLoop) node).getIterator(), perRow);
      } else if (node instanceof CatchClause) {
        assign(((CatchClause) node).getVarName(), false);
      }
    }
  }

  private void addFunction(FunctionNode function) {
    function.getParams().forEach(parameter -> assign(parameter, false));
    if (function.getParent() instanceof AstRoot && function.getFunctionName() != null) {
      define(function.getFunctionName(), function);
    } else {
      assign(function.getFunctionName(), false);
    }
  }

  private void addVariable(VariableInitializer variable, boolean perRow) {
    if (!(variable.getTarget() instanceof Name)) {
      return;
    }
    Name name = (Name) variable.getTarget();
    declared.add(name.getIdentifier());
    if (definesFunction(variable)) {
      define(name, (FunctionNode) variable.getInitializer());
    } else if (variable.getInitializer() != null
        || variable.getParent().getParent() instanceof ForInLoop) {
      assign(name, perRow);
    } else {
      bindings.add(name);
    }
  }

  static boolean definesFunction(VariableInitializer variable) {
    return variable.getInitializer() instanceof FunctionNode
        && variable.getParent().getParent() instanceof AstRoot;
  }

  private void define(Name name, FunctionNode function) {
    if (functions.putIfAbsent(name.getIdentifier(), function) != null) {
      bindings.add(name);
    }
  }

  private void assign(@Nullable AstNode target, boolean perRow) {
    AstNode bare = target == null ? null : Code.withoutParentheses(target);
    if (bare instanceof Name) {
      bindings.add((Name) bare);
      if (perRow) {
        assignedPerRow.add(((Name) bare).getIdentifier());
      }
    }
  }
}
