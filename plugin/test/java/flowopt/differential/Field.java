package flowopt.differential;

/** What the generator believes about a column. A wrong belief only makes the original fail. */
record Field(String name, Domain domain) {
  Field named(String other) {
    return new Field(other, domain);
  }

  String type() {
    return domain.type;
  }
}
