package flowopt.differential.kettle;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.field;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.differential.Xml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kettle reads much only once, so a site that it did not notice would pass for a tested one. */
class SiteTest {
  @TempDir Path folder;

  @Test
  void kettleTakesEachSitesLocaleZoneAndProperties() throws Exception {
    Locale before = Locale.getDefault();

    assertThat(written(Site.PLAIN)).isEqualTo("0.5;;1970/01/01 00:00:00.000");
    assertThat(written(Site.COMMA)).isEqualTo("0,5;;1970/01/01 01:00:00.000");
    assertThat(written(Site.NULLS_ARE_ZERO)).isEqualTo("0.5;0;1970/01/01 00:00:00.000");
    assertThat(written(Site.OWN_MASKS)).isEqualTo("0.50;;1970/01/01 05:30:00.000");
    assertThat(Locale.getDefault()).isEqualTo(before);
    assertThat(System.getProperty("KETTLE_DEFAULT_NUMBER_FORMAT")).isNull();
  }

  private String written(Site site) throws Exception {
    String script = "var half = 0.5; var epoch = new java.util.Date(0); var nothing = null;";
    String made =
        in("jsScripts/jsScript", tags("jsScript_type", 0, "jsScript_script", script))
            + tags("compatible", false)
            + Xml.fields(
                List.of("half Number", "nothing Integer", "epoch Date"),
                field -> tags("name", field.split(" ")[0], "type", field.split(" ")[1]));
    String summed =
        Xml.fields(
            List.of("half FIRST", "nothing SUM", "epoch FIRST"),
            field ->
                tags("aggregate", field, "subject", field.split(" ")[0])
                    + tags("type", field.split(" ")[1]));
    String steps =
        step("DataGrid", field("name", "id", "type", "String") + in("data/line", tags("item", "a")))
            + step("ScriptValueMod", made)
            + step("GroupBy", summed)
            + step(
                "TextFileOutput",
                tags("separator", ";", "format", "UNIX", "compression", "None")
                    + in("file", tags("name", "${OUT}/out")));
    List<String> hops =
        List.of("DataGrid ScriptValueMod", "ScriptValueMod GroupBy", "GroupBy TextFileOutput");
    String flow =
        in("info/parameters/parameter", tags("name", "OUT"))
            + in(
                "order",
                each(hops, "hop", hop -> tags("from", hop.split(" ")[0], "to", hop.split(" ")[1])))
            + steps;
    Path ktr = Files.writeString(folder.resolve("flow.ktr"), in("transformation", flow));
    Result result =
        site.host(() -> Kettle.shared().run(ktr, folder.resolve(site.name()), Kettle.PATIENT));
    assertThat(result.failure()).isEmpty();
    return result.files().get("out").get(0).strip();
  }

  private static String step(String type, String settings) {
    return in("step", tags("name", type, "type", type, "copies", 1) + settings);
  }
}
