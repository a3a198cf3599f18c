package flowopt.steps.script;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.ArrayLiteral;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ConditionalExpression;
import org.mozilla.javascript.ast.ElementGet;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.LabeledStatement;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectLiteral;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.RegExpLiteral;
import org.mozilla.javascript.ast.UnaryExpression;
import org.mozilla.javascript.ast.UpdateExpression;

/** Works out the kinds of value that an expression may have, and what evaluating it changes. */
final class Expressions {
  private final Machine machine;

  Expressions(Machine machine) {
    this.machine = machine;
  }

  Kinds evaluate(AstNode node) throws NotUnderstood {
    machine.enter(node);
    Kinds kinds = kindsOf(Code.withoutParentheses(node));
    machine.leave();
    return kinds;
  }

  private Kinds kindsOf(AstNode node) throws NotUnderstood {
    switch (node.getType()) {
      case Token.NUMBER:
        return Kinds.NUMBER;
      case Token.STRING:
        return Kinds.STRING;
      case Token.TRUE:
      case Token.FALSE:
        return Kinds.BOOLEAN;
      case Token.NULL:
        return Kinds.NULL;
      case Token.EMPTY:
        // For a gap in an array, shift gives an internal object of Kettle's Rhino.
        return Kinds.UNDEFINED.or(Kinds.OTHER);
      case Token.REGEXP:
        return regex(node, ((RegExpLiteral) node).getFlags());
      case Token.NAME:
        return machine.read((Name) node);
      case Token.ARRAYLIT:
        for (AstNode element : ((ArrayLiteral) node).getElements()) {
          machine.store(evaluate(element));
        }
        return Kinds.ARRAY;
      case Token.OBJECTLIT:
        for (ObjectProperty property : ((ObjectLiteral) node).getElements()) {
          machine.store(evaluate(property.getRight()));
        }
        return Kinds.OBJECT;
      case Token.GETPROP:
      case Token.GETELEM:
        return machine.members.locate(node).read();
      case Token.CALL:
      case Token.NEW:
        return machine.calls.evaluate((FunctionCall) node);
      case Token.HOOK:
        return choose((ConditionalExpression) node);
      case Token.AND:
      case Token.OR:
        return machine.conditions.evaluate((InfixExpression) node);
      case Token.INC:
      case Token.DEC:
        return update(((UpdateExpression) node).getOperand(), old -> number(node, old));
      case Token.NEG:
      case Token.POS:
      case Token.BITNOT:
        return number(node, evaluate(((UnaryExpression) node).getOperand()));
      case Token.NOT:
      case Token.TYPEOF:
        evaluate(((UnaryExpression) node).getOperand());
        return node.getType() == Token.NOT ? Kinds.BOOLEAN : Kinds.STRING;
      default:
        return operation(node);
    }
  }

  private Kinds operation(AstNode node) throws NotUnderstood {
    if (!(node instanceof Assignment) && !node.getClass().equals(InfixExpression.class)) {
      throw NotUnderstood.at(node, "uses " + constructOf(node));
    }
    InfixExpression infix = (InfixExpression) node;
    if (node.getType() == Token.ASSIGN) {
      AstNode target = Code.withoutParentheses(infix.getLeft());
      if (isMember(target)) {
        Members.Member member = machine.members.locate(target);
        return member.write(evaluate(infix.getRight()));
      }
      return assign(target, evaluate(infix.getRight()));
    }
    if (node instanceof Assignment) {
      return update(infix.getLeft(), old -> operate(infix, old, evaluate(infix.getRight())));
    }
    return operate(infix, evaluate(infix.getLeft()), evaluate(infix.getRight()));
  }

  private Kinds operate(InfixExpression node, Kinds left, Kinds right) throws NotUnderstood {
    int type = node.getType();
    Kinds both = left.or(right);
    if (type == Token.COMMA) {
      return right;
    }
    if (type == Token.INSTANCEOF || type == Token.EXP || type == Token.ASSIGN_EXP) {
      throw NotUnderstood.at(node, "uses " + AstNode.operatorToString(type));
    }
    if (type == Token.IN) {
      machine.convert(node, left);
      if (!right.isAlways(Kinds.OBJECT.or(Kinds.ARRAY))) {
        machine.canThrow(node, "uses in on a value that may be no object");
      }
      return Kinds.BOOLEAN;
    }
    if (isComparison(type)) {
      boolean loose = type == Token.EQ || type == Token.NE;
      boolean testsNull = loose && (left.isAlways(Kinds.MISSING) || right.isAlways(Kinds.MISSING));
      if (type != Token.SHEQ && type != Token.SHNE && !testsNull) {
        machine.convert(node, both);
      }
      return Kinds.BOOLEAN;
    }
    Kinds number = number(node, both);
    Kinds numeric = Kinds.NUMBER.or(Kinds.BOOLEAN).or(Kinds.BOXED_BOOLEAN).or(Kinds.MISSING);
    boolean mayJoinText =
        (type == Token.ADD || type == Token.ASSIGN_ADD) && !both.isAlways(numeric);
    if (mayJoinText && (left.equals(Kinds.STRING) || right.equals(Kinds.STRING))) {
      return Kinds.STRING;
    }
    return mayJoinText ? number.or(Kinds.STRING) : number;
  }

  static boolean isComparison(int type) {
    return type == Token.EQ
        || type == Token.NE
        || type == Token.SHEQ
        || type == Token.SHNE
        || type == Token.LT
        || type == Token.LE
        || type == Token.GT
        || type == Token.GE;
  }

  private Kinds number(AstNode node, Kinds operand) {
    machine.convert(node, operand);
    return Kinds.NUMBER;
  }

  private Kinds regex(AstNode node, @Nullable String flags) throws NotUnderstood {
    if (flags != null && !flags.matches("[gim]*")) {
      throw NotUnderstood.at(node, "uses a flag other than g, i or m in a regular expression");
    }
    return flags != null && flags.contains("g") ? Kinds.GLOBAL_REGEX : Kinds.REGEX;
  }

  private Kinds choose(ConditionalExpression node) throws NotUnderstood {
    State otherwise = machine.conditions.assume(node.getTestExpression());
    Kinds whenTrue = evaluate(node.getTrueExpression());
    State afterTrue = machine.state;
    machine.state = otherwise;
    Kinds whenFalse = evaluate(node.getFalseExpression());
    machine.state = machine.state.or(afterTrue);
    return whenTrue.or(whenFalse);
  }

  /** Works out a new value from the old one. */
  @FunctionalInterface
  private interface Change {
    Kinds of(Kinds old) throws NotUnderstood;
  }

  private Kinds update(AstNode target, Change change) throws NotUnderstood {
    AstNode bare = Code.withoutParentheses(target);
    if (isMember(bare)) {
      Members.Member member = machine.members.locate(bare);
      return member.write(change.of(member.read()));
    }
    return assign(bare, change.of(evaluate(bare)));
  }

  /** Assigns to a variable, and returns the value. */
  Kinds assign(AstNode target, Kinds value) throws NotUnderstood {
    if (!(target instanceof Name)) {
      throw NotUnderstood.at(target, "assigns to a pattern");
    }
    machine.assign(((Name) target).getIdentifier(), value);
    return value;
  }

  private static boolean isMember(AstNode node) {
    return node instanceof PropertyGet || node instanceof ElementGet;
  }

  private static String constructOf(AstNode node) {
    if (node instanceof FunctionNode) {
      return "a function that is neither at the top level nor a callback";
    }
    if (node instanceof LabeledStatement) {
      return "a label";
    }
    String keyword = Token.keywordToName(node.getType());
    return keyword != null ? keyword : Token.typeToName(node.getType()).toLowerCase(Locale.ROOT);
  }
}
