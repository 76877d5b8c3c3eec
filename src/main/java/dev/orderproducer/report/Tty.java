package dev.orderproducer.report;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;

/** Whether a person is watching. System.console() looks only at stdin and stdout together. */
public final class Tty {
  private Tty() {}

  public static boolean onStdin() {
    return holds(
        new ProcessBuilder("sh", "-c", "test -t 0").redirectInput(ProcessBuilder.Redirect.INHERIT));
  }

  /** Some CI systems give their jobs a terminal, and keep every redraw in the log. */
  static boolean onStderr() {
    return System.getenv("CI") == null
        && !"dumb".equals(System.getenv("TERM"))
        && holds(
            new ProcessBuilder("sh", "-c", "test -t 2")
                .redirectError(ProcessBuilder.Redirect.INHERIT));
  }

  private static boolean holds(ProcessBuilder test) {
    try {
      Process process = test.start();
      return process.waitFor(2, SECONDS) && process.exitValue() == 0;
    } catch (IOException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
