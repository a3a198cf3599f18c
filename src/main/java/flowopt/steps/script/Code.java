package flowopt.steps.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Node;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.ParenthesizedExpression;
import org.mozilla.javascript.ast.RegExpLiteral;
import org.mozilla.javascript.regexp.RegExpImpl;

/** The syntax tree of one script, shallow enough to be walked by recursion. */
final class Code {
  static final int MAX_CHARS = 200_000;
  static final int MAX_DEPTH = 300;

  /** A search describes one step in many places, and parsing would be most of that work. */
  private static final Map<String, Code> PARSED = new ConcurrentHashMap<>();

  private static final int MAX_PARSED = 256;

  final AstRoot root;

  /** Every node, each before its parts. */
  final List<AstNode> nodes = new ArrayList<>();

  private Code(String text, String label) throws NotUnderstood {
    if (text.length() > MAX_CHARS) {
      throw new NotUnderstood("its " + label + " has more than " + MAX_CHARS + " characters", true);
    }
    try {
      root = new Parser(new CompilerEnvirons()).parse(text, label, 1);
    } catch (RhinoException e) {
      // Rhino's message may quote the code, which may hold a password.
      throw new NotUnderstood(
          "line " + e.lineNumber() + " of its " + label + " is malformed or nested too deeply",
          true);
    }
    Deque<AstNode> path = new ArrayDeque<>();
    List<AstNode> tooDeep = new ArrayList<>();
    root.visit(
        node -> {
          while (!path.isEmpty() && !path.peek().equals(node.getParent())) {
            path.pop();
          }
          path.push(node);
          boolean fits = path.size() <= MAX_DEPTH;
          (fits ? nodes : tooDeep).add(node);
          return fits;
        });
    if (!tooDeep.isEmpty()) {
      throw NotUnderstood.escapeAt(tooDeep.get(0), "is nested more than " + MAX_DEPTH + " deep");
    }
    for (AstNode node : nodes) {
      if (node instanceof RegExpLiteral) {
        requireWellFormed((RegExpLiteral) node);
      }
    }
  }

  /** The label names the script in messages, as in "start script". */
  static Code parse(String text, String label) throws NotUnderstood {
    String key = label + ":" + text;
    Code code = PARSED.get(key);
    if (code == null) {
      code = new Code(text, label);
      if (PARSED.size() >= MAX_PARSED) {
        PARSED.clear();
      }
      PARSED.put(key, code);
    }
    return code;
  }

  /** Kettle compiles at the first row, so a flow with a bad pattern succeeds until one arrives. */
  private static void requireWellFormed(RegExpLiteral regex) throws NotUnderstood {
    try (Context context = Context.enter()) {
      new RegExpImpl().compileRegExp(context, regex.getValue(), regex.getFlags());
    } catch (RhinoException | StackOverflowError e) {
      throw NotUnderstood.escapeAt(regex, "has a malformed regular expression");
    }
  }

  boolean isEmpty() {
    return !root.hasChildren();
  }

  /** Such as "line 3 of its script calls eval". */
  static String describe(AstNode node, String what) {
    return "line " + node.getLineno() + " of its " + node.getAstRoot().getSourceName() + " " + what;
  }

  static List<AstNode> statementsOf(AstNode block) {
    List<AstNode> statements = new ArrayList<>();
    for (Node child : block) {
      statements.add((AstNode) child);
    }
    return statements;
  }

  static AstNode withoutParentheses(AstNode node) {
    AstNode inner = node;
    while (inner instanceof ParenthesizedExpression) {
      inner = ((ParenthesizedExpression) inner).getExpression();
    }
    return inner;
  }
}
