package flowopt.steps.java;

import flowopt.ktr.Names;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Follows one Java expression by recursive descent. It tracks types and null checks, to tell the
 * expressions that cannot fail from those that can.
 */
final class Parser {
  /** Well within the stack, and beyond what anyone writes. */
  private static final int MAX_DEPTH = 100;

  private static final int LONGEST_QUALIFIED_NAME = 4;

  /** The binary operators, from the loosest to the tightest. */
  private static final List<List<String>> LEVELS =
      Arrays.asList(
          Arrays.asList("||"),
          Arrays.asList("&&"),
          Arrays.asList("==", "!="),
          Arrays.asList("<", "<=", ">", ">="),
          Arrays.asList("+", "-"),
          Arrays.asList("*", "/", "%"));

  private final Tokens tokens;
  private final Schema row;
  private final Operators operators = new Operators();
  private final Set<String> fields = new LinkedHashSet<>();
  private Set<String> present = Collections.emptySet();
  private boolean isVolatile;
  private int depth;
  private int mentions;

  Parser(String code, Schema row) throws Tokens.NotUnderstood {
    tokens = new Tokens(code);
    this.row = row;
  }

  Term parse() throws Tokens.NotUnderstood {
    Term result = conditional();
    if (!tokens.peek(0).isEmpty()) {
      throw Tokens.unknownSyntax();
    }
    return result;
  }

  Set<String> fields() {
    return fields;
  }

  boolean isVolatile() {
    return isVolatile;
  }

  Operators operators() {
    return operators;
  }

  private Term conditional() throws Tokens.NotUnderstood {
    descend();
    int before = mentions;
    Term result = binary(0);
    if (tokens.take("?")) {
      requireFieldSince(before);
      Term test = result;
      Set<String> outer = assume(test.presentIfTrue);
      Term yes = conditional();
      tokens.expect(":");
      present = outer;
      assume(test.presentIfFalse);
      result = operators.choose(test, yes, conditional());
      present = outer;
    }
    depth--;
    return result;
  }

  /** Janino can make invalid code of a branch on a constant. */
  private void requireFieldSince(int earlierMentions) {
    operators.require(mentions > earlierMentions);
  }

  private void descend() throws Tokens.NotUnderstood {
    if (++depth > MAX_DEPTH) {
      throw new Tokens.NotUnderstood("its Java expression is nested over " + MAX_DEPTH + " deep");
    }
  }

  /** Takes more fields to be not null. Returns the set to go back to. */
  private Set<String> assume(Set<String> more) {
    Set<String> outer = present;
    present = new HashSet<>(outer);
    present.addAll(more);
    return outer;
  }

  private Term binary(int level) throws Tokens.NotUnderstood {
    if (level == LEVELS.size()) {
      return unary();
    }
    int before = mentions;
    Term left = binary(level + 1);
    while (LEVELS.get(level).contains(tokens.peek(0))) {
      String operator = tokens.next();
      Set<String> outer = present;
      boolean branches = operator.equals("&&") || operator.equals("||");
      if (branches) {
        requireFieldSince(before);
        assume(operator.equals("&&") ? left.presentIfTrue : left.presentIfFalse);
      }
      int between = mentions;
      left = operators.binary(left, operator, binary(level + 1));
      if (branches) {
        requireFieldSince(between);
      }
      present = outer;
    }
    return left;
  }

  private Term unary() throws Tokens.NotUnderstood {
    String prefix = tokens.peek(0);
    if (prefix.equals("(") && tokens.peek(1).matches("int|long|double") && tokens.take("(")) {
      prefix = tokens.next();
      tokens.expect(")");
    } else if (!tokens.take("!") && !tokens.take("-") && !tokens.take("+")) {
      return calls(primary());
    }
    descend();
    Term result = operators.unary(prefix, unary());
    depth--;
    return result;
  }

  private Term calls(Term start) throws Tokens.NotUnderstood {
    Term receiver = start;
    while (tokens.take(".")) {
      String method = tokens.next();
      if (!Library.isMethod(method)) {
        throw unknownName(method);
      }
      operators.require(!receiver.nullable && !receiver.primitive);
      receiver = call(receiver, method, arguments());
    }
    return receiver;
  }

  /** Only a test of a field's length makes it safe to take one of its characters. */
  private Term call(Term receiver, String method, List<Term> arguments) {
    boolean onText = receiver.type == Term.Type.STRING && !receiver.text.isEmpty();
    if (onText
        && method.equals("charAt")
        && arguments.size() == 1
        && present.contains(Term.character(receiver.text, arguments.get(0).text))) {
      return Term.of(Term.Type.CHAR);
    }
    Term result = operators.call(receiver.type + "." + method, arguments);
    return onText && method.equals("length")
        ? result.spelled(receiver.text + Operators.LENGTH)
        : result;
  }

  private List<Term> arguments() throws Tokens.NotUnderstood {
    List<Term> arguments = new ArrayList<>();
    tokens.expect("(");
    if (!tokens.take(")")) {
      do {
        arguments.add(conditional());
      } while (tokens.take(","));
      tokens.expect(")");
    }
    return arguments;
  }

  private Term primary() throws Tokens.NotUnderstood {
    if (tokens.take("(")) {
      Term inner = conditional();
      tokens.expect(")");
      return inner;
    }
    String token = tokens.next();
    if (token.equals("new")) {
      return construct();
    }
    Optional<Term> literal = operators.literal(token);
    return literal.isPresent() ? literal.get() : name(token);
  }

  private Term construct() throws Tokens.NotUnderstood {
    StringBuilder name = new StringBuilder(tokens.next());
    while (tokens.take(".")) {
      name.append('.').append(tokens.next());
    }
    if (!Library.isConstructor(name.toString())) {
      throw unknownName(name.toString());
    }
    List<Term> arguments = arguments();
    isVolatile |= arguments.isEmpty() && name.toString().equals("java.util.Date");
    return operators.call(name.toString(), arguments);
  }

  /** A field hides a class or a package of its name. */
  private Term name(String first) throws Tokens.NotUnderstood {
    Optional<Column> column = row.find(first).filter(found -> found.name().equals(first));
    if (!column.isPresent() || !row.lists(first)) {
      Optional<String> member = staticMember(first);
      if (member.isPresent()) {
        isVolatile |= Library.isVolatile(member.get());
        boolean isCall = tokens.peek(0).equals("(");
        return operators.call(member.get(), isCall ? arguments() : Collections.emptyList());
      }
    }
    // A byte array's text and equality depend on its address.
    if (!Tokens.isName(first) || !column.isPresent() || column.get().type() == FieldType.BINARY) {
      throw Tokens.isName(first) ? unknownName(first) : Tokens.unknownSyntax();
    }
    fields.add(first);
    mentions++;
    return Term.object(Term.Type.of(column.get().type()), !present.contains(first)).spelled(first);
  }

  private Optional<String> staticMember(String first) throws Tokens.NotUnderstood {
    String name = first;
    for (int more = 1; more < LONGEST_QUALIFIED_NAME; more++) {
      if (!tokens.peek(2 * more - 2).equals(".")) {
        break;
      }
      name += "." + tokens.peek(2 * more - 1);
      if (Library.isStatic(name)) {
        for (int i = 0; i < 2 * more; i++) {
          tokens.next();
        }
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  private static Tokens.NotUnderstood unknownName(String name) {
    return name.matches("[\\p{L}\\p{N}_$.]+")
        ? new Tokens.NotUnderstood(
            "its Java expression uses " + Names.quote(name) + ", which flowopt does not know")
        : Tokens.unknownSyntax();
  }
}
