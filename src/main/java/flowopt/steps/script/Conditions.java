package flowopt.steps.script;

import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.UnaryExpression;

/** Follows a condition both ways, and learns from tests for null. */
final class Conditions {
  private final Machine machine;

  Conditions(Machine machine) {
    this.machine = machine;
  }

  /** Goes on as if the condition held, and returns the state in which it does not. */
  State assume(AstNode condition) throws NotUnderstood {
    machine.enter(condition);
    State otherwise = split(Code.withoutParentheses(condition));
    machine.leave();
    return otherwise;
  }

  /** Goes on as if the condition did not hold, and returns the state in which it does. */
  private State deny(AstNode condition) throws NotUnderstood {
    return swap(assume(condition));
  }

  private State swap(State next) {
    State left = machine.state;
    machine.state = next;
    return left;
  }

  private State split(AstNode node) throws NotUnderstood {
    switch (node.getType()) {
      case Token.NOT:
        return deny(((UnaryExpression) node).getOperand());
      case Token.AND:
        State leftFails = assume(((InfixExpression) node).getLeft());
        return leftFails.or(assume(((InfixExpression) node).getRight()));
      case Token.OR:
        State leftHolds = deny(((InfixExpression) node).getLeft());
        return swap(leftHolds.or(deny(((InfixExpression) node).getRight())));
      default:
        machine.expressions.evaluate(node);
        return learnFrom(node);
    }
  }

  /** The value of {@code a && b} or {@code a || b}. */
  Kinds evaluate(InfixExpression node) throws NotUnderstood {
    boolean and = node.getType() == Token.AND;
    AstNode left = Code.withoutParentheses(node.getLeft());
    Kinds kinds = Kinds.BOOLEAN;
    State skipped;
    if (isBoolean(left)) {
      skipped = and ? assume(left) : deny(left);
    } else {
      kinds = machine.expressions.evaluate(left);
      skipped = and ? learnFrom(left) : swap(learnFrom(left));
    }
    Kinds right = machine.expressions.evaluate(node.getRight());
    machine.state = machine.state.or(skipped);
    return right.or(and ? kinds : kinds.without(Kinds.MISSING));
  }

  private static boolean isBoolean(AstNode node) {
    if (node.getType() == Token.AND || node.getType() == Token.OR) {
      return isBoolean(Code.withoutParentheses(((InfixExpression) node).getLeft()))
          && isBoolean(Code.withoutParentheses(((InfixExpression) node).getRight()));
    }
    return node.getType() == Token.NOT || Expressions.isComparison(node.getType());
  }

  /** As {@link #assume}, for a test that has just been evaluated. */
  private State learnFrom(AstNode test) throws NotUnderstood {
    switch (test.getType()) {
      case Token.NAME:
        return ruleOut(test, Kinds.MISSING);
      case Token.NE:
      case Token.SHNE:
        return assumeUnequal((InfixExpression) test);
      case Token.EQ:
      case Token.SHEQ:
        return swap(assumeUnequal((InfixExpression) test));
      default:
        return machine.state;
    }
  }

  private State assumeUnequal(InfixExpression test) throws NotUnderstood {
    boolean strict = test.getType() == Token.SHEQ || test.getType() == Token.SHNE;
    boolean onLeft = missingValue(test.getLeft()).mayBe(Kinds.MISSING);
    Kinds missing = missingValue(onLeft ? test.getLeft() : test.getRight());
    if (!missing.mayBe(Kinds.MISSING)) {
      return machine.state;
    }
    return ruleOut(onLeft ? test.getRight() : test.getLeft(), strict ? missing : Kinds.MISSING);
  }

  private static Kinds missingValue(AstNode node) {
    if (node.getType() == Token.NULL) {
      return Kinds.NULL;
    }
    return "undefined".equals(Library.globalName(node)) ? Kinds.UNDEFINED : Kinds.NONE;
  }

  private State ruleOut(AstNode variable, Kinds kinds) throws NotUnderstood {
    if (!(variable instanceof Name)) {
      return machine.state;
    }
    String key = machine.scope.keyOf(((Name) variable).getIdentifier());
    return swap(machine.state.with(key, machine.read((Name) variable).without(kinds)));
  }
}
