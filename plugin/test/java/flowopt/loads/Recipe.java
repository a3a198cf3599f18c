package flowopt.loads;

import java.util.function.Function;

/** The steps under test. Each recipe completes a table, and returns a step's settings for it. */
enum Recipe {
  LOOKUP("Database lookup", "DBLookup", Readers::lookup),
  JOIN("Database join", "DBJoin", Readers::join),
  INSERT_UPDATE("Insert/Update", "InsertUpdate", Writers::insertUpdate),
  UPDATE("Update", "Update", Writers::update),
  DELETE("Delete", "Delete", Writers::delete),
  DIMENSION_LOOKUP("Dimension lookup", "DimensionLookup", Dimensions::lookup),
  DIMENSION_UPDATE("Dimension update", "DimensionLookup", Dimensions::update),
  COMBINATION("Combination lookup/update", "CombinationLookup", Dimensions::combination),
  TABLE_OUTPUT("Table output", "TableOutput", Writers::tableOutput);

  final String title;
  final String stepType;
  private final Function<Table, String> settings;

  Recipe(String title, String stepType, Function<Table, String> settings) {
    this.title = title;
    this.stepType = stepType;
    this.settings = settings;
  }

  Step on(Table table) {
    return new Step(this, settings.apply(table));
  }

  boolean onlyReads() {
    return this == LOOKUP || this == DIMENSION_LOOKUP;
  }

  boolean takesErrorHop() {
    return !stepType.equals("DimensionLookup");
  }
}
