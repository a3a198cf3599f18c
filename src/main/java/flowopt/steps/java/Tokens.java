package flowopt.steps.java;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of a Java expression. Assignments, braces and Unicode escapes are not among them. */
final class Tokens {
  /** Thrown for anything outside the grammar, whether or not it is valid Java. */
  static final class NotUnderstood extends Exception {
    private static final long serialVersionUID = 1L;

    NotUnderstood(String reason) {
      super(reason);
    }
  }

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(?<skip>\\s++|//[^\\r\\n]*+|/\\*.*?\\*/)"
              + "|\"(?:[^\"\\\\\\r\\n]++|\\\\[btnfr\"'\\\\])*+\""
              + "|'(?:[^'\\\\\\r\\n]|\\\\[btnfr\"'\\\\])'"
              + "|(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?+[lLdD]?+(?![\\w.])"
              + "|\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+"
              + "|&&|\\|\\||[<>=!]=|\\+(?!\\+)|-(?!-)|[*/%<>!?:().,]");

  private final List<String> tokens = new ArrayList<>();
  private int at;

  Tokens(String code) throws NotUnderstood {
    Matcher token = TOKEN.matcher(code);
    // The compiler expands these escapes first, so one could end a comment.
    boolean escapes = code.contains("\\u");
    for (int start = 0; start < code.length(); start = token.end()) {
      if (escapes || !token.region(start, code.length()).lookingAt()) {
        throw unknownSyntax();
      }
      if (token.group("skip") == null) {
        tokens.add(token.group());
      }
    }
  }

  static NotUnderstood unknownSyntax() {
    return new NotUnderstood("its Java expression uses syntax that flowopt does not follow");
  }

  /** A token that is still to come, or the empty string past the end. */
  String peek(int ahead) {
    return at + ahead < tokens.size() ? tokens.get(at + ahead) : "";
  }

  String next() throws NotUnderstood {
    if (at == tokens.size()) {
      throw unknownSyntax();
    }
    return tokens.get(at++);
  }

  /** Takes the next token if it is this one. */
  boolean take(String token) {
    boolean found = peek(0).equals(token);
    at += found ? 1 : 0;
    return found;
  }

  void expect(String token) throws NotUnderstood {
    if (!take(token)) {
      throw unknownSyntax();
    }
  }

  static boolean isName(String token) {
    return !token.isEmpty() && Character.isJavaIdentifierStart(token.charAt(0));
  }
}
