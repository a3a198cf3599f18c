package flowopt.plugin.kitchen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import flowopt.ktr.Element;
import flowopt.testing.Steps;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;

/** A real carte.sh on 127.0.0.1, with a password of its own and no master to report to. */
public final class Carte implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final Duration LIMIT = Duration.ofMinutes(5);

  private final HttpClient client =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private final String password = UUID.randomUUID().toString();
  private final int port;
  private final Path log;
  private final Process process;

  public Carte(Site site, String... environment) throws IOException, InterruptedException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
      port = free.getLocalPort();
    }
    String settings = Element.of("slave_config", entry("test")).toString();
    List<String> command = new ArrayList<>(site.script("carte.sh", environment));
    command.add(Files.writeString(site.home().resolve("carte.xml"), settings).toString());
    log = site.home().resolve("carte.log");
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    awaitListener();
  }

  /** How a transformation, or the server's own settings, name this server. */
  public Element entry(String name) {
    return Steps.tags("slaveserver", "name=" + name, "hostname=" + HOST, "port=" + port)
        .with("username", "test")
        .with("password", password);
  }

  private void awaitListener() throws IOException, InterruptedException {
    for (long end = System.nanoTime() + LIMIT.toNanos(); ; Thread.sleep(200)) {
      try {
        get("status");
        return;
      } catch (ConnectException e) {
        if (!process.isAlive() || System.nanoTime() > end) {
          close();
          throw new IOException("Carte did not start; see " + log, e);
        }
      }
    }
  }

  /** Runs a file to its end. Each NAME=VALUE is a parameter or a variable. */
  public void execute(Path ktr, String... values) throws IOException, InterruptedException {
    List<String> query = new ArrayList<>(List.of("trans=" + ktr, "level=Basic"));
    query.addAll(List.of(values));
    get("executeTrans", query.toArray(String[]::new));
  }

  public String get(String service, String... query) throws IOException, InterruptedException {
    StringBuilder address = new StringBuilder("http://" + HOST + ":" + port + "/kettle/");
    address.append(service).append("/?");
    for (String pair : query) {
      address.append(URLEncoder.encode(pair, UTF_8).replaceFirst("%3D", "=")).append('&');
    }
    String login = Base64.getEncoder().encodeToString(("test:" + password).getBytes(UTF_8));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address.toString()))
            .header("Authorization", "Basic " + login)
            .timeout(LIMIT)
            .build();
    HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException(service + " gave " + response.statusCode() + ": " + response.body());
    }
    return response.body();
  }

  /** What the server's threads have used so far. */
  public double cpuSeconds() {
    return process
        .descendants()
        .mapToDouble(each -> each.info().totalCpuDuration().orElseThrow().toMillis() / 1e3)
        .sum();
  }

  public String log() throws IOException {
    return Files.readString(log, ISO_8859_1);
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
