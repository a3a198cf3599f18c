package flowopt.steps.script;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ForLoop;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.NumberLiteral;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.UpdateExpression;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;

/**
 * Proves that a for loop ends: it counts between constants or lengths, and its body changes neither
 * the counter nor those lengths. A field's value is no such bound, since it may be astronomical.
 */
final class CountedLoop {
  /** Above this a constant is more likely to stand for "for ever" than for a count. */
  private static final double MAX_COUNT = 1e7;

  private final Machine machine;
  private final ForLoop loop;
  private final Set<String> assignedInBody = new HashSet<>();
  private final State atStart;
  private boolean bodyMutates;

  /** To be made when the loop's first part has been followed. */
  CountedLoop(Machine machine, ForLoop loop) {
    this.machine = machine;
    this.loop = loop;
    atStart = machine.state;
  }

  void watch(Machine.Action body) throws NotUnderstood {
    int assignments = machine.assignments.size();
    int mutations = machine.mutations;
    body.run();
    assignedInBody.addAll(machine.assignments.subList(assignments, machine.assignments.size()));
    bodyMutates |= machine.mutations > mutations;
  }

  boolean ends() throws NotUnderstood {
    AstNode condition = loop.getCondition();
    boolean up = condition.getType() == Token.LT || condition.getType() == Token.LE;
    if (!up && condition.getType() != Token.GT && condition.getType() != Token.GE) {
      return false;
    }
    String counter = nameOf(((InfixExpression) condition).getLeft());
    return counter != null
        && !changes(counter)
        && steps(counter, up)
        && isBound(firstValueOf(counter), false)
        && isBound(((InfixExpression) condition).getRight(), true);
  }

  private boolean steps(String counter, boolean up) {
    AstNode step = loop.getIncrement();
    if (step.getType() == (up ? Token.INC : Token.DEC)) {
      return counter.equals(nameOf(((UpdateExpression) step).getOperand()));
    }
    if (step.getType() != (up ? Token.ASSIGN_ADD : Token.ASSIGN_SUB)) {
      return false;
    }
    AstNode stride = ((Assignment) step).getRight();
    return counter.equals(nameOf(((Assignment) step).getLeft()))
        && stride instanceof NumberLiteral
        && ((NumberLiteral) stride).getNumber() >= 1;
  }

  private @Nullable AstNode firstValueOf(String counter) {
    AstNode first = loop.getInitializer();
    if (first.getType() == Token.ASSIGN && counter.equals(nameOf(((Assignment) first).getLeft()))) {
      return ((Assignment) first).getRight();
    }
    if (first instanceof VariableDeclaration
        && ((VariableDeclaration) first).getVariables().size() == 1) {
      VariableInitializer variable = ((VariableDeclaration) first).getVariables().get(0);
      return counter.equals(nameOf(variable.getTarget())) ? variable.getInitializer() : null;
    }
    return null;
  }

  private boolean isBound(@Nullable AstNode node, boolean readEachRound) throws NotUnderstood {
    if (node instanceof NumberLiteral) {
      return ((NumberLiteral) node).getNumber() <= MAX_COUNT;
    }
    if (node instanceof PropertyGet) {
      PropertyGet length = (PropertyGet) node;
      return length.getProperty().getIdentifier().equals("length")
          && length.getTarget() instanceof Name
          && hasFixedLength((Name) length.getTarget(), readEachRound);
    }
    return node != null
        && (node.getType() == Token.ADD || node.getType() == Token.SUB)
        && isBound(((InfixExpression) node).getLeft(), readEachRound)
        && isBound(((InfixExpression) node).getRight(), readEachRound);
  }

  private boolean hasFixedLength(Name variable, boolean readEachRound) throws NotUnderstood {
    State now = machine.state;
    machine.state = atStart;
    Kinds kinds = machine.read(variable);
    machine.state = now;
    boolean mayGrow =
        changes(variable.getIdentifier()) || (bodyMutates && kinds.mayBe(Kinds.ARRAY));
    return kinds.isAlways(Kinds.STRING.or(Kinds.ARRAY)) && !(readEachRound && mayGrow);
  }

  private boolean changes(String name) {
    return assignedInBody.contains(machine.scope.keyOf(name));
  }

  private static @Nullable String nameOf(AstNode node) {
    return node instanceof Name ? ((Name) node).getIdentifier() : null;
  }
}
