package flowopt.bench.kettle.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import flowopt.RunFailedException;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.plugin.Disk;
import flowopt.plugin.Processes;
import flowopt.plugin.kitchen.Carte;
import flowopt.plugin.kitchen.Orders;
import flowopt.plugin.kitchen.Site;
import flowopt.testing.Jobs;
import flowopt.testing.Steps;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs a clustered flow on a master and two slaves, as it is and optimized, and compares rows. */
record ClusterCheck(Path work) {
  private static final String SMALL = "PENTAHO_DI_JAVA_OPTIONS=-Xmx256m -XX:TieredStopAtLevel=1";
  private static final String PATH = "in > slow > keep > deal > twice > collect > sort > out";
  private static final String BASE_PORT = "40000";

  /** Kettle's steps exchange rows through ports that listen on every address, with no password. */
  private static boolean isSafeHere() throws SocketException {
    return NetworkInterface.networkInterfaces()
        .flatMap(NetworkInterface::inetAddresses)
        .allMatch(InetAddress::isLoopbackAddress);
  }

  void run() throws Exception {
    if (!isSafeHere()) {
      throw new RunFailedException(
          "a cluster opens ports on every address; use a network with nothing but loopback:"
              + " unshare -rn sh -c 'ip link set lo up && benchmarks/kitchen cluster'");
    }
    Disk.deleteIfExists(work);
    Orders orders = new Orders(Files.createDirectories(work));
    List<String> wanted = null;
    for (boolean plugin : new boolean[] {false, true}) {
      Site client = site("client", plugin);
      try (Carte master = carte("master", plugin);
          Carte one = carte("one", plugin);
          Carte two = carte("two", plugin)) {
        Path original = orders.save("orders", clustered(orders, master, one, two));
        Path fast = work.resolve("fast.ktr");
        Processes.run(
            work.resolve("optimize.log"),
            "./flowopt",
            "optimize",
            original,
            "--estimate",
            "-o",
            fast);
        for (Path ktr : plugin ? List.of(original, original, fast) : List.of(original, fast)) {
          int logged = master.log().length();
          List<String> rows = rowsOf(ktr, client);
          wanted = wanted == null ? rows : wanted;
          if (!rows.equals(wanted)) {
            throw new RunFailedException(ktr + ": wrote other rows than the original");
          }
          System.out.printf(
              "%s, %s: %d lines; the script has read %s rows, the slaves %s and %s%n",
              plugin ? "auto" : "stock",
              ktr.getFileName(),
              rows.size(),
              last("R", "slow", master.log().substring(logged)),
              last("I", "twice", one.log()),
              last("I", "twice", two.log()));
        }
      }
    }
  }

  private Site site(String name, boolean plugin) throws Exception {
    return plugin ? Site.withPlugin(work.resolve(name + "-auto")) : Site.stock(work.resolve(name));
  }

  private Carte carte(String name, boolean plugin) throws Exception {
    return new Carte(site(name, plugin), SMALL, "FLOWOPT_MODE=auto");
  }

  private Flow clustered(Orders orders, Carte master, Carte one, Carte two) throws Exception {
    Step twice = Steps.calc("twice", "twice", "ADD", "id", "id");
    Step in = orders.flow("in > out").step("in");
    Flow flow =
        orders.flow(
            PATH,
            Steps.with(in, "filename=" + work.resolve("in.csv")),
            Steps.with(twice, "cluster_schema=all"),
            Steps.step("deal", "Dummy"),
            Steps.step("collect", "Dummy"),
            Steps.sort("sort", "id"));
    List<Element> servers =
        List.of(master.entry("master").with("master", "Y"), one.entry("one"), two.entry("two"));
    Element names =
        Element.of(
            "slaveservers",
            servers.stream().map(server -> Element.leaf("name", server.text("name"))).toList());
    Element schema =
        Steps.tags("clusterschema", "name=all", "base_port=" + BASE_PORT)
            .with("sockets_buffer_size", "2000")
            .with("sockets_flush_interval", "5000")
            .add(names);
    return flow.withXml(
        flow.xml()
            .update(
                "info",
                info ->
                    info.add(Element.of("slaveservers", servers))
                        .add(Element.of("clusterschemas", schema))));
  }

  private List<String> rowsOf(Path ktr, Site client) throws Exception {
    Path job = Jobs.write(work.resolve("job.kjb"), Jobs.run("Run", ktr).with("cluster", "Y"));
    Processes.run(work.resolve("kitchen.log"), client.kitchen("auto"), "-file=" + job);
    Path out = work.resolve("out.txt");
    List<String> rows = Files.readAllLines(out, ISO_8859_1);
    Files.delete(out);
    return rows;
  }

  /** A counter of the step's last run. Rows from another server count as input. */
  private static String last(String counter, String step, String log) {
    return log.lines()
        .filter(line -> line.contains(" - " + step + ".") && line.contains("Finished processing"))
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> new RunFailedException("no server has run the step '" + step + "'"))
        .replaceFirst(".*" + counter + "=(\\d+).*", "$1");
  }
}
