package dev.orderproducer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.orderproducer.cluster.ClientLog;
import dev.orderproducer.cluster.Secrets;
import dev.orderproducer.format.Json;
import dev.orderproducer.format.OrderPrinter;
import dev.orderproducer.format.Printable;
import dev.orderproducer.order.Refusal;
import dev.orderproducer.publish.Problems;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** Results go to stdout, and everything else to stderr. Both are UTF-8. */
final class Terminal {
  private static final int BUFFER_BYTES = 64 * 1024;

  private static final String ERASE_LINE = "\r\u001b[K";

  /** Writes the fields of a JSON object. */
  interface Fields {
    void write(JsonGenerator json) throws IOException;
  }

  private final OutputStream out;
  private final PrintStream err;
  private final ClientLog log;
  private final CommonOptions options;
  private boolean progressShown;

  Terminal(Streams streams, CommonOptions options) {
    this.out = new BufferedOutputStream(streams.out(), BUFFER_BYTES);
    this.err = streams.err();
    this.log = streams.log();
    this.options = options;
  }

  boolean json() {
    return options.json();
  }

  OrderPrinter orderPrinter() {
    return new OrderPrinter(out, json());
  }

  void result(String line) {
    try {
      out.write((Printable.of(line) + "\n").getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      throw OrderPrinter.stdoutFailed(e);
    }
  }

  /** Prints one JSON object on one line. */
  void result(Fields fields) {
    try (JsonGenerator json = Json.generator(out)) {
      json.writeStartObject();
      fields.write(json);
      json.writeEndObject();
    } catch (IOException e) {
      throw OrderPrinter.stdoutFailed(e);
    }
    result("");
  }

  void note(String line) {
    if (!options.quiet) {
      println(line);
    }
  }

  /** With {@code --verbose} each problem is printed when found, and otherwise with the error. */
  Problems problems() {
    return new Problems(options.verbose ? this::say : problem -> {});
  }

  void error(Throwable cause, String message) {
    if (cause instanceof Refusal refusal) {
      if (!options.verbose) {
        refusal.problems().forEach(this::say);
      }
    } else {
      log.stackTrace(cause);
    }
    say(message);
  }

  /** Says something even with {@code --quiet}. It may quote arguments, so passwords are hidden. */
  void say(String line) {
    println(Secrets.withoutAssignments(line));
  }

  private synchronized void println(String line) {
    clearProgress();
    err.println(Printable.of(line));
  }

  /** Not with {@code --verbose} either, whose log would tear the bar. */
  boolean showsProgress() {
    return !options.quiet && !options.verbose && Tty.onStderr();
  }

  /** Redraws the last line. Wrapping is off meanwhile, so that a narrow window does not scroll. */
  synchronized void showProgress(String line) {
    progressShown = true;
    err.print(ERASE_LINE + "\u001b[?7l" + line + "\u001b[?7h");
    err.flush();
  }

  synchronized void clearProgress() {
    if (progressShown) {
      progressShown = false;
      err.print(ERASE_LINE);
      err.flush();
    }
  }
}
