package flowopt.advice.settings;

import flowopt.analysis.Analysis;
import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;
import flowopt.steps.source.SqlDialect;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The database connection of a step, as the file has it. One from JNDI or shared.xml may differ.
 */
public final class DatabaseLink {
  private final Element xml;
  private final Variables variables;

  private DatabaseLink(Element xml, Variables variables) {
    this.xml = xml;
    this.variables = variables;
  }

  static DatabaseLink of(Analysis analysis, Step step) {
    String name = step.xml().text("connection");
    Element found = Element.of("connection").with("name", name);
    for (Element connection : analysis.flow().xml().all("connection")) {
      found = connection.text("name").equalsIgnoreCase(name) ? connection : found;
    }
    return new DatabaseLink(found, analysis.knowledge().variables());
  }

  public SqlDialect dialect() {
    return SqlDialect.of(isGeneric() ? url() : xml.text("type"));
  }

  /** Whether its type is "Generic database", of which Kettle assumes nothing. */
  public boolean isGeneric() {
    return xml.text("type").equalsIgnoreCase("GENERIC");
  }

  /** Whether the file holds all that the driver is told. */
  public boolean isSpeltOut() {
    return !xml.text("access").matches("(?i)JNDI|ODBC");
  }

  /** Whether it uses MySQL's own driver, and not MariaDB's. */
  public boolean hasMySqlDriver() {
    return isGeneric()
        ? url().startsWith("jdbc:mysql:")
        : xml.text("type").equalsIgnoreCase("MYSQL");
  }

  /** Kettle's switch for MySQL and MariaDB, which is on by default. */
  public boolean streamsResults() {
    return attribute("STREAM_RESULTS").map(value -> value.equalsIgnoreCase("Y")).orElse(true);
  }

  public boolean hasTimestampType() {
    return attribute("SUPPORTS_TIMESTAMP_DATA_TYPE").orElse("").equalsIgnoreCase("Y");
  }

  /** Whether the driver gets an option of this name, in the list or written into the address. */
  public boolean hasOption(String name) {
    return (url() + filled(xml.text("database"))).contains(name + "=")
        || attribute("EXTRA_OPTION_" + xml.text("type") + "." + name)
            .filter(value -> !value.isEmpty() && !value.equalsIgnoreCase("false"))
            .isPresent();
  }

  boolean reachesSameDatabaseAs(DatabaseLink other) {
    return xml.text("name").equalsIgnoreCase(other.xml.text("name"))
        || (!(url() + xml.text("database")).isEmpty() && address().equals(other.address()));
  }

  private List<String> address() {
    return Arrays.asList(
        url(), xml.text("server"), xml.text("port"), xml.text("database"), xml.text("username"));
  }

  private String url() {
    return isGeneric() ? filled(attribute("CUSTOM_URL").orElse("")) : "";
  }

  private String filled(String text) {
    return Variables.replace(text, name -> variables.expected("${" + name + "}"));
  }

  private Optional<String> attribute(String code) {
    return xml.all("attributes/attribute").stream()
        .filter(attribute -> attribute.text("code").equalsIgnoreCase(code))
        .map(attribute -> attribute.text("attribute"))
        .findFirst();
  }

  /** Its name in quotes. */
  @Override
  public String toString() {
    return Names.quote(xml.text("name"));
  }
}
