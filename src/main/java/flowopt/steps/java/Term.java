package flowopt.steps.java;

import flowopt.steps.field.FieldType;
import java.util.HashSet;
import java.util.Set;

/** What is known about a part of a Java expression. */
final class Term {
  /** A Java type. The numbers come first, from narrow to wide. */
  enum Type {
    CHAR,
    INT,
    LONG,
    DOUBLE,
    BOOLEAN,
    STRING,
    DATE,
    DECIMAL,
    NULL,
    /** Any type, primitive or not. */
    OTHER;

    boolean isNumber() {
      return compareTo(DOUBLE) <= 0;
    }

    /** The class in which Kettle holds a field, if nothing more is to be feared from it. */
    static Type of(FieldType type) {
      switch (type) {
        case INTEGER:
          return LONG;
        case NUMBER:
          return DOUBLE;
        case BOOLEAN:
          return BOOLEAN;
        case STRING:
          return STRING;
        case DATE:
          return DATE;
        case BIG_NUMBER:
          return DECIMAL;
        default:
          return OTHER;
      }
    }
  }

  final Type type;
  final boolean primitive;
  final boolean nullable;

  /** The code of a bare field, its length or a number, else empty. */
  String text = "";

  /** The fields that are not null, and their {@link #character}s that exist, if it is true. */
  final Set<String> presentIfTrue = new HashSet<>();

  final Set<String> presentIfFalse = new HashSet<>();

  private Term(Type type, boolean primitive, boolean nullable) {
    this.type = type;
    this.primitive = primitive;
    this.nullable = nullable;
  }

  /** A primitive where the type has one, else an object that is not null. */
  static Term of(Type type) {
    return new Term(type, type.compareTo(Type.BOOLEAN) <= 0, type.compareTo(Type.NULL) >= 0);
  }

  static Term object(Type type, boolean nullable) {
    return new Term(type, false, nullable);
  }

  /** Stands for the character of a field at an index. */
  static String character(String field, String index) {
    return field + "[" + index + "]";
  }

  Term spelled(String spelling) {
    text = spelling;
    return this;
  }

  /** Whether the term is a value of this type that cannot be null. */
  boolean isPresent(Type wanted) {
    return type == wanted && !nullable;
  }

  boolean isPresentNumber() {
    return type.isNumber() && !nullable;
  }
}
