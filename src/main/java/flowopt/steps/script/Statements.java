package flowopt.steps.script;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.BreakStatement;
import org.mozilla.javascript.ast.CatchClause;
import org.mozilla.javascript.ast.ContinueStatement;
import org.mozilla.javascript.ast.DoLoop;
import org.mozilla.javascript.ast.EmptyExpression;
import org.mozilla.javascript.ast.EmptyStatement;
import org.mozilla.javascript.ast.ExpressionStatement;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.ForLoop;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.IfStatement;
import org.mozilla.javascript.ast.Loop;
import org.mozilla.javascript.ast.ReturnStatement;
import org.mozilla.javascript.ast.SwitchCase;
import org.mozilla.javascript.ast.SwitchStatement;
import org.mozilla.javascript.ast.TryStatement;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;
import org.mozilla.javascript.ast.WhileLoop;

/** Follows statements along every path. */
final class Statements {
  private final Machine machine;
  private State broken = State.UNREACHABLE;
  private State continued = State.UNREACHABLE;
  private State returned = State.UNREACHABLE;
  private Kinds returnValue = Kinds.NONE;

  Statements(Machine machine) {
    this.machine = machine;
  }

  void runScript(AstRoot script) throws NotUnderstood {
    List<AstNode> statements = Code.statementsOf(script);
    // A declared function can be called from above its declaration.
    for (AstNode statement : statements) {
      if (statement instanceof FunctionNode) {
        machine.assign(((FunctionNode) statement).getName(), Kinds.INHERITED);
      }
    }
    statements.removeIf(statement -> statement instanceof FunctionNode);
    runAll(statements);
  }

  /** Follows the body of a function, and returns what it may return. */
  Kinds runBody(AstNode body) throws NotUnderstood {
    State outerReturned = returned;
    Kinds outerValue = returnValue;
    returned = State.UNREACHABLE;
    returnValue = Kinds.NONE;
    run(body);
    Kinds result = machine.state.reachable ? returnValue.or(Kinds.UNDEFINED) : returnValue;
    machine.state = machine.state.or(returned);
    returned = outerReturned;
    returnValue = outerValue;
    return result;
  }

  private void runAll(@Nullable List<AstNode> statements) throws NotUnderstood {
    if (statements != null) {
      for (AstNode statement : statements) {
        run(statement);
      }
    }
  }

  private void run(@Nullable AstNode node) throws NotUnderstood {
    if (node == null || !machine.state.reachable) {
      return;
    }
    machine.enter(node);
    if (node instanceof ExpressionStatement) {
      machine.expressions.evaluate(((ExpressionStatement) node).getExpression());
    } else if (node instanceof VariableDeclaration && node.getType() == Token.VAR) {
      declare((VariableDeclaration) node);
    } else if (node instanceof IfStatement) {
      choose((IfStatement) node);
    } else if (node instanceof SwitchStatement) {
      choose((SwitchStatement) node);
    } else if (node instanceof Loop) {
      loop((Loop) node);
    } else if (node instanceof TryStatement) {
      attempt((TryStatement) node);
    } else if (node instanceof BreakStatement) {
      broken = broken.or(jump());
    } else if (node instanceof ContinueStatement) {
      continued = continued.or(jump());
    } else if (node instanceof ReturnStatement) {
      AstNode value = ((ReturnStatement) node).getReturnValue();
      Kinds kinds = value == null ? Kinds.UNDEFINED : machine.expressions.evaluate(value);
      returnValue = returnValue.or(kinds);
      returned = returned.or(jump());
    } else if (node.getType() == Token.BLOCK) {
      runAll(Code.statementsOf(node));
    } else if (!(node instanceof EmptyStatement)) {
      // The first part of a for loop may be a bare expression. Anything else is refused there.
      machine.expressions.evaluate(node);
    }
    machine.leave();
  }

  private State jump() {
    State from = machine.state;
    machine.state = State.UNREACHABLE;
    return from;
  }

  /** A bare {@code var x;} changes nothing: a global keeps the value of the row before. */
  private void declare(VariableDeclaration declaration) throws NotUnderstood {
    for (VariableInitializer variable : declaration.getVariables()) {
      if (variable.getInitializer() != null) {
        machine.expressions.assign(
            variable.getTarget(),
            Symbols.definesFunction(variable)
                ? Kinds.INHERITED
                : machine.expressions.evaluate(variable.getInitializer()));
      }
    }
  }

  private void choose(IfStatement node) throws NotUnderstood {
    State otherwise = machine.conditions.assume(node.getCondition());
    run(node.getThenPart());
    State afterThen = machine.state;
    machine.state = otherwise;
    run(node.getElsePart());
    machine.state = machine.state.or(afterThen);
  }

  private void choose(SwitchStatement node) throws NotUnderstood {
    machine.expressions.evaluate(node.getExpression());
    State entry = machine.state;
    for (SwitchCase branch : node.getCases()) {
      if (!branch.isDefault()) {
        machine.expressions.evaluate(branch.getExpression());
        entry = entry.or(machine.state);
      }
    }
    State outerBroken = broken;
    broken = node.getCases().stream().anyMatch(SwitchCase::isDefault) ? State.UNREACHABLE : entry;
    machine.state = State.UNREACHABLE;
    for (SwitchCase branch : node.getCases()) {
      machine.state = machine.state.or(entry);
      runAll(branch.getStatements());
    }
    machine.state = machine.state.or(broken);
    broken = outerBroken;
  }

  private void loop(Loop loop) throws NotUnderstood {
    State outerBroken = broken;
    State outerContinued = continued;
    broken = State.UNREACHABLE;
    continued = State.UNREACHABLE;
    if (loop instanceof ForInLoop) {
      enumerate((ForInLoop) loop);
    } else if (!loopEnds(loop)) {
      machine.canThrow(loop, "has a loop that may not end");
    }
    machine.state = broken;
    broken = outerBroken;
    continued = outerContinued;
  }

  /** Follows a loop that has a condition, and says whether it is sure to end. */
  private boolean loopEnds(Loop loop) throws NotUnderstood {
    if (loop instanceof ForLoop) {
      ForLoop counted = (ForLoop) loop;
      run(counted.getInitializer());
      CountedLoop count = new CountedLoop(machine, counted);
      machine.repeat(
          () -> {
            leaveUnless(counted.getCondition());
            count.watch(() -> runRound(loop));
            run(counted.getIncrement());
          });
      return count.ends();
    }
    machine.repeat(
        () -> {
          if (loop instanceof WhileLoop) {
            leaveUnless(((WhileLoop) loop).getCondition());
          }
          runRound(loop);
          if (loop instanceof DoLoop) {
            leaveUnless(((DoLoop) loop).getCondition());
          }
        });
    return false;
  }

  private void enumerate(ForInLoop loop) throws NotUnderstood {
    AstNode iterator = loop.getIterator();
    if (loop.isForEach() || loop.isForOf() || iterator.getType() == Token.LET) {
      throw NotUnderstood.at(loop, "uses for each, for of or let");
    }
    AstNode variable =
        iterator instanceof VariableDeclaration
            ? ((VariableDeclaration) iterator).getVariables().get(0).getTarget()
            : iterator;
    if (iterator instanceof VariableDeclaration) {
      run(iterator);
    }
    Kinds object = machine.expressions.evaluate(loop.getIteratedObject());
    if (!object.isAlways(Kinds.ARRAY.or(Kinds.OBJECT))) {
      machine.canThrow(loop, "loops over a value that may be no array or object");
    }
    machine.repeat(
        () -> {
          broken = broken.or(machine.state);
          // Rhino gives an array's indexes as numbers or as text, depending on its version.
          machine.expressions.assign(variable, Kinds.STRING.or(Kinds.NUMBER));
          runRound(loop);
        });
  }

  private void leaveUnless(AstNode condition) throws NotUnderstood {
    if (!(condition instanceof EmptyExpression) && condition.getType() != Token.TRUE) {
      State otherwise = machine.conditions.assume(condition);
      broken = broken.or(otherwise);
    }
  }

  private void runRound(Loop loop) throws NotUnderstood {
    run(loop.getBody());
    machine.state = machine.state.or(continued);
  }

  /** What can fail inside a try still counts as failing, since a catch does not stop everything. */
  private void attempt(TryStatement node) throws NotUnderstood {
    List<CatchClause> clauses = node.getCatchClauses();
    if (node.getFinallyBlock() != null
        || clauses.size() != 1
        || clauses.get(0).getCatchCondition() != null) {
      throw NotUnderstood.at(node, "uses finally or a conditional catch");
    }
    State outer = machine.interruptible;
    machine.interruptible = machine.state;
    run(node.getTryBlock());
    State afterTry = machine.state;
    machine.state = machine.interruptible;
    machine.interruptible = outer.reachable ? outer.or(machine.state) : outer;

    Scope outerScope = machine.scope;
    String error = clauses.get(0).getVarName().getIdentifier();
    machine.scope = new Scope(outerScope, Collections.singleton(error), machine.depth);
    machine.assign(error, Kinds.OTHER);
    run(clauses.get(0).getBody());
    machine.scope = outerScope;
    machine.state = machine.state.or(afterTry);
  }
}
