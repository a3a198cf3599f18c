package flowopt.plugin.kitchen;

import static java.nio.charset.StandardCharsets.UTF_8;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Flows that look one key up in a table of their own. */
record LookupFlows(TestDatabase database, Path folder) implements AutoCloseable {
  static final String ACCELERATED = "flowopt: Accelerated";
  static final String ROWS =
      "RowGenerator <limit>5000</limit><fields><field><name>k</name><type>Integer</type><nullif>1</nullif></field></fields>";
  static final String LOOKUP =
      "DBLookup <connection>db</connection><lookup><table>t</table><key><name>k</name><field>k</field><condition>=</condition></key>"
          + "<value><name>v</name><rename>v</rename><type>Integer</type></value></lookup>";

  LookupFlows(Dbms dbms, Path folder) {
    this(dbms.create(), folder);
    database.execute("CREATE TABLE t (k integer, v integer)", "INSERT INTO t VALUES (1, 2)");
  }

  /** A chain of steps, each a type and its settings. */
  Flow flow(String name, String... steps) {
    StringBuilder xml = new StringBuilder();
    StringBuilder hops = new StringBuilder();
    for (int i = 0; i < steps.length; i++) {
      String[] parts = steps[i].split(" ", 2);
      xml.append(
          "<step><name>s%d</name><type>%s</type><copies>1</copies>%s<GUI><draw>Y</draw></GUI></step>"
              .formatted(i, parts[0], parts[1]));
      hops.append(
          i == 0
              ? ""
              : "<hop><from>s%d</from><to>s%d</to><enabled>Y</enabled></hop>".formatted(i - 1, i));
    }
    String text =
        "<transformation><info><name>%s</name><size_rowset>10000</size_rowset></info>%s<order>%s</order>%s</transformation>"
            .formatted(name, database.connectionXml("db"), hops, xml);
    return Flow.parse(name + ".ktr", text.getBytes(UTF_8));
  }

  Path save(Flow flow) throws IOException {
    return Files.write(folder.resolve(flow.source()), flow.toBytes());
  }

  @Override
  public void close() {
    database.close();
  }
}
