package flowopt.databases;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The network between a client and a test server, both on 127.0.0.1. It holds back each request for
 * a fixed time, without limiting how many are under way, and it can break.
 */
public final class Relay implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final Packet END = new Packet(new byte[0], 0);

  private record Packet(byte[] bytes, long due) {}

  private interface Task {
    void run() throws IOException, InterruptedException;
  }

  private final InetAddress loopback = InetAddress.getByName(TestDatabase.HOST);
  private final ServerSocket entrance = new ServerSocket(0, 50, loopback);
  private final List<Link> links = new CopyOnWriteArrayList<>();
  private final AtomicInteger packetsToCut = new AtomicInteger();
  private final AtomicLong roundTrips = new AtomicLong();
  private final long delayNanos;

  public Relay(TestDatabase database, Duration delay) throws IOException {
    delayNanos = delay.toNanos();
    start(
        () -> {
          while (true) {
            links.add(new Link(entrance.accept(), new Socket(loopback, database.port())));
          }
        },
        () -> {});
  }

  int port() {
    return entrance.getLocalPort();
  }

  /** How often an answer has followed a request. */
  public long roundTrips() {
    return roundTrips.get();
  }

  /** Loses the n-th packet from now, be it a request or an answer, and breaks its connection. */
  public void cutAt(int packet) {
    packetsToCut.set(packet);
  }

  /** Returns when the server has dealt with all that reached it. */
  @Override
  public void close() throws IOException {
    entrance.close();
    for (Link link : links) {
      link.client.close();
      try {
        link.answers.join();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** A socket that fails ends its task, as a closed one does. */
  private static Thread start(Task task, Task last) {
    Thread thread =
        new Thread(() -> List.of(task, last).forEach(Relay::runUntilClosed), "database relay");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private static boolean runUntilClosed(Task task) {
    try {
      task.run();
      return true;
    } catch (IOException | InterruptedException e) {
      return false;
    }
  }

  private final class Link {
    private final Socket client;
    private final Socket server;
    private final BlockingQueue<Packet> underWay = new LinkedBlockingQueue<>();
    private final Thread answers;
    private volatile boolean asked;

    Link(Socket client, Socket server) throws IOException {
      this.client = client;
      this.server = server;
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      start(this::takeRequests, () -> underWay.add(END));
      start(this::deliverRequests, server::shutdownOutput);
      answers =
          start(
              this::returnAnswers,
              () -> {
                client.close();
                server.close();
              });
    }

    private void takeRequests() throws IOException {
      InputStream in = client.getInputStream();
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int size = in.read(buffer); size >= 0 && survives(); size = in.read(buffer)) {
        underWay.add(new Packet(Arrays.copyOf(buffer, size), System.nanoTime() + delayNanos));
      }
    }

    private void deliverRequests() throws IOException, InterruptedException {
      for (Packet packet = underWay.take(); packet != END; packet = underWay.take()) {
        while (System.nanoTime() < packet.due()) {
          LockSupport.parkNanos(packet.due() - System.nanoTime());
        }
        asked = true;
        server.getOutputStream().write(packet.bytes());
      }
    }

    /** Reads on after a cut, so that it ends only when the server has. */
    private void returnAnswers() throws IOException {
      InputStream in = server.getInputStream();
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int size = in.read(buffer); size >= 0; size = in.read(buffer)) {
        if (asked) {
          asked = false;
          roundTrips.incrementAndGet();
        }
        int length = size;
        if (survives()) {
          runUntilClosed(() -> client.getOutputStream().write(buffer, 0, length));
        }
      }
    }

    private boolean survives() throws IOException {
      if (packetsToCut.get() > 0 && packetsToCut.decrementAndGet() == 0) {
        client.close();
      }
      return !client.isClosed();
    }
  }
}
