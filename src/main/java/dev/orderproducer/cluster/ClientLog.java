package dev.orderproducer.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands in for System.err, where Kafka's client logs and its dying threads complain. Nothing gets
 * through unless the user asks, and no secret ever does.
 */
public final class ClientLog extends ByteArrayOutputStream {
  private static final String SETTING = "org.slf4j.simpleLogger.";

  /** Bootstrap addresses have negative ids, so these are addresses that brokers advertised. */
  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "Connection to node \\d+ \\(([^/]+)/.*:(\\d+)\\) could not be established|Error"
              + " connecting to node (\\S+):(\\d+) \\(id: \\d");

  private final PrintStream err;
  private final Set<InetSocketAddress> unreachable = ConcurrentHashMap.newKeySet();
  private volatile boolean verbose;
  private volatile Secrets secrets = Secrets.NONE;

  public ClientLog(PrintStream err) {
    this.err = err;
  }

  /** The levels take effect only before the first of Kafka's classes is initialised. */
  public void open(boolean verbose) {
    this.verbose = verbose;
    if (verbose) {
      System.setProperty(SETTING + "defaultLogLevel", "info");
      System.setProperty(SETTING + "log.org.apache.kafka.clients.NetworkClient", "info");
      // This one lists the user's properties, where a password may have strayed into a name.
      System.setProperty(SETTING + "log.org.apache.kafka.common.config.AbstractConfig", "off");
    }
  }

  void hide(Secrets secrets) {
    this.secrets = secrets;
  }

  public void stackTrace(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    show(trace.toString());
  }

  /** On a cluster with no topics, the log is the only place that names such an address. */
  Set<InetSocketAddress> unreachable() {
    return unreachable;
  }

  @Override
  public synchronized void flush() {
    if (count == 0 || buf[count - 1] != '\n') {
      return;
    }
    String text = toString(UTF_8);
    reset();
    Matcher address = UNREACHABLE.matcher(text);
    if (address.find()) {
      int host = address.group(1) == null ? 3 : 1;
      unreachable.add(
          InetSocketAddress.createUnresolved(
              address.group(host), Integer.parseInt(address.group(host + 1))));
    }
    show(text);
  }

  private void show(String text) {
    if (verbose) {
      err.print(secrets.hide(text).replaceAll("[\\p{Cc}&&[^\\t\\r\\n]]", "?"));
      err.flush();
    }
  }
}
