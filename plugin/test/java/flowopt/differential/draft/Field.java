package flowopt.differential.draft;

/** What the generator believes about a column. A wrong belief only makes the original fail. */
public record Field(String name, Domain domain) {
  public Field named(String other) {
    return new Field(other, domain);
  }

  public String type() {
    return domain.type;
  }
}
