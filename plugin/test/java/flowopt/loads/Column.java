package flowopt.loads;

import java.util.function.IntFunction;

/**
 * A column, a field of the stream, or both. Every row has a number, which rows with the same key
 * share, and its values follow from that.
 *
 * @param definition its type and constraints in SQL; empty for a field alone
 * @param fieldType Kettle's type
 * @param stored the value in a row that the table starts with
 * @param streamed the value in a row of the stream, which may differ from call to call
 */
record Column(
    String name,
    String definition,
    String fieldType,
    IntFunction<Object> stored,
    IntFunction<Object> streamed) {

  static Column fieldAlone(String name, String fieldType, IntFunction<Object> streamed) {
    return new Column(name, "", fieldType, streamed, streamed);
  }

  String field() {
    return name.replace(' ', '_');
  }
}
