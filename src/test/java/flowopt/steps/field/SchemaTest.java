package flowopt.steps.field;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import org.junit.jupiter.api.Test;

class SchemaTest {
  @Test
  void findsColumnsIgnoringCase() {
    Schema schema = Described.schema("in", "id:Integer Name:String");

    assertThat(schema.find("NAME").map(Column::name)).contains("Name");
    assertThat(schema.find("other")).isEmpty();
    assertThat(Described.schema("in", "a:Date A:Date").hasDuplicateNames()).isTrue();
  }

  @Test
  void anOpenSchemaHasEveryNameThatWasNotRemoved() {
    Schema schema = Described.schema("in", "...").without("gone");

    assertThat(schema.holding(new Value("in", "any"))).isPresent();
    assertThat(schema.lists("any")).isFalse();
    assertThat(schema.find("GONE")).isEmpty();
  }
}
