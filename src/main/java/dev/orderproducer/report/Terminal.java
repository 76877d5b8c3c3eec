package dev.orderproducer.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.Progress;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.settings.ClientLog;
import dev.orderproducer.settings.Secrets;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Results go to stdout, and everything else to stderr. Both are UTF-8. */
public final class Terminal implements Notes {
  private static final int BUFFER_BYTES = 64 * 1024;

  private static final String ERASE_LINE = "\r\u001b[K";

  /** The flags that say what to print. */
  public record Style(boolean json, boolean quiet, boolean verbose) {}

  private final OutputStream out;
  private final PrintStream err;
  private final ClientLog log;
  private final Style style;
  private final Set<String> noted = ConcurrentHashMap.newKeySet();
  private boolean progressShown;

  public Terminal(OutputStream out, PrintStream err, ClientLog log, Style style) {
    this.out = new BufferedOutputStream(out, BUFFER_BYTES);
    this.err = err;
    this.log = log;
    this.style = style;
  }

  public boolean json() {
    return style.json();
  }

  public OrderPrinter orderPrinter(OrderDecoder decoder, Consumer<String> undecoded) {
    return new OrderPrinter(out, json(), decoder, undecoded);
  }

  public void result(String line) {
    result(Printable.of(line).getBytes(UTF_8));
  }

  /** Prints one JSON object on one line. */
  public void result(JsonObject json) {
    try (JsonGenerator generator = Json.generator(out)) {
      Json.write(generator, json);
    } catch (IOException e) {
      throw OrderPrinter.stdoutFailed(e);
    }
    result(new byte[0]);
  }

  private void result(byte[] line) {
    try {
      out.write(line);
      out.write('\n');
      out.flush();
    } catch (IOException e) {
      throw OrderPrinter.stdoutFailed(e);
    }
  }

  /** Says each thing once, however often the input is read. */
  @Override
  public void note(String line) {
    if (!style.quiet() && noted.add(line)) {
      println(line);
    }
  }

  @Override
  public void waiting(String line) {
    if (!style.quiet()) {
      println(line);
    }
  }

  /** With {@code --verbose} each problem is printed when found, and otherwise with the error. */
  @Override
  public void problem(String problem) {
    if (style.verbose()) {
      say(problem);
    }
  }

  @Override
  public void during(Progress progress, Runnable work) {
    new TerminalProgress(this).during(progress, work);
  }

  public void error(Throwable cause, String message) {
    if (cause instanceof RefusalException refusal) {
      if (!style.verbose()) {
        refusal.problems().forEach(problem -> say(problem.toString()));
      }
    } else {
      log.stackTrace(cause);
    }
    say(message);
  }

  /** Says something even with {@code --quiet}. It may quote arguments, so passwords are hidden. */
  @Override
  public void say(String line) {
    println(Secrets.withoutAssignments(line));
  }

  private synchronized void println(String line) {
    clearProgress();
    err.println(Printable.of(line));
  }

  /** There is no bar with {@code --verbose}, whose log would tear it. */
  boolean showsProgress() {
    return !style.quiet() && !style.verbose() && Tty.onStderr();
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
