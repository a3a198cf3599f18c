package flowopt.accelerator.sql;

import flowopt.accelerator.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.parser.SimpleNode;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;

/** One statement as JSqlParser reads it, with each of its words and where that stands. */
final class Parsed {
  static final String NOT_UNDERSTOOD = "its SQL is not understood";

  /** The parser's time grows steeply with the depth of an expression. */
  private static final int MOST_MILLIS = 5_000;

  /** Its full grammar, which count(*) needs, is the slower by far on the brackets of a lookup. */
  private static final Pattern NEEDS_FULL_GRAMMAR =
      Pattern.compile("\\w\\s*\\(\\s*\\*|(?i)\\b(IF|CASE)\\b");

  final Statement statement;
  final List<String> words = new ArrayList<>();
  final List<Integer> offsets = new ArrayList<>();
  final List<TableName> tables = new ArrayList<>();

  /** Without a semicolon at its end. */
  final String text;

  Parsed(String sql) throws Refusal {
    text = sql.trim().replaceFirst(";$", "");
    if (text.isEmpty()) {
      throw new Refusal(NOT_UNDERSTOOD);
    }
    CCJSqlParser parser =
        CCJSqlParserUtil.newParser(text)
            .withAllowComplexParsing(NEEDS_FULL_GRAMMAR.matcher(text).find())
            .withTimeOut(MOST_MILLIS);
    ExecutorService thread = Executors.newSingleThreadExecutor();
    Token start = parser.token;
    try {
      statement = CCJSqlParserUtil.parseStatement(parser, thread);
    } catch (JSQLParserException e) {
      throw new Refusal(NOT_UNDERSTOOD);
    } finally {
      thread.shutdown();
    }
    collectWords(start.next);
    collectTables(parser.getASTRoot());
  }

  /** Databases disagree on comments and escapes, and some run what is in a comment. */
  private void collectWords(Token first) throws Refusal {
    int end = 0;
    for (Token token = first;
        token != null && token.kind != CCJSqlParserConstants.EOF;
        token = token.next) {
      int offset = text.indexOf(token.image, end);
      if (offset < 0 || !text.substring(end, offset).trim().isEmpty()) {
        break;
      }
      words.add(token.image.trim().toUpperCase(Locale.ROOT));
      offsets.add(offset);
      end = offset + token.image.length();
    }
    if (!text.substring(end).trim().isEmpty() || words.contains(";") || text.contains("\\")) {
      throw new Refusal("its SQL holds a comment, a backslash or a second statement");
    }
  }

  private void collectTables(Node node) throws Refusal {
    Object value = ((SimpleNode) node).jjtGetValue();
    if (value instanceof Table) {
      TableName table = new TableName((Table) value);
      if (tables.stream().noneMatch(known -> known.toString().equals(table.toString()))) {
        tables.add(table);
      }
    }
    for (int i = 0; i < node.jjtGetNumChildren(); i++) {
      collectTables(node.jjtGetChild(i));
    }
  }
}
