package dev.orderproducer.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;

/**
 * Stands in for System.err, where Kafka's client logs and its dying threads complain. Nothing gets
 * through unless the user asks, and no secret ever does.
 */
public final class ClientLog extends ByteArrayOutputStream {
  private static final String SETTING = "org.slf4j.simpleLogger.";

  private final PrintStream err;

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

      // This one lists the user's properties, where a password may have strayed into a name.
      System.setProperty(SETTING + "log.org.apache.kafka.common.config.AbstractConfig", "off");
    }
  }

  public void hide(Secrets secrets) {
    this.secrets = secrets;
  }

  public void stackTrace(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    show(trace.toString());
  }

  @Override
  public synchronized void flush() {
    if (count == 0 || buf[count - 1] != '\n') {
      return;
    }
    show(toString(UTF_8));
    reset();
  }

  private void show(String text) {
    if (verbose) {
      err.print(secrets.hide(text).replaceAll("[\\p{Cc}&&[^\\t\\r\\n]]", "?"));
      err.flush();
    }
  }
}
