package dev.orderproducer.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/** The packaged jar, run as a process. */
public final class Launched {
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  public static final String JAR = System.getProperty("runnable.jar");

  private final long start = System.nanoTime();
  private final Process process;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final List<Future<Long>> copies;

  public Launched(ProcessBuilder builder) throws IOException {
    this(builder.start());
  }

  public Launched(Process process) {
    this.process = process;
    copies = List.of(copy(process.getInputStream(), out), copy(process.getErrorStream(), err));
  }

  private static Future<Long> copy(InputStream from, OutputStream to) {
    return Await.inBackground(() -> from.transferTo(to));
  }

  public static ProcessBuilder command(Object... words) {
    return new ProcessBuilder(Invoked.strings(words));
  }

  public static Launched jar(Object... args) throws IOException {
    return withJvm(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), args);
  }

  public static Launched withJvm(List<String> options, Object... args) throws IOException {
    return new Launched(command(JAVA, ClassArchive.OPTIONS, options, "-jar", JAR, args));
  }

  /** Runs a shell script in which {@code op} is the jar and the arguments are {@code $1} and on. */
  public static Launched shell(String script, Object... args) throws IOException {
    ProcessBuilder builder =
        command("bash", "-c", "op() { \"$JAVA\" -jar \"$JAR\" \"$@\"; }; " + script, "bash", args);
    builder.environment().putAll(Map.of("JAVA", JAVA, "JAR", JAR));
    return new Launched(builder);
  }

  /**
   * Runs the jar on a terminal of its own. Our stdin is typed at it, and our stdout is its screen.
   */
  public static Launched atATerminal(Object... args) throws IOException {
    return shell(
        "unset CI; TERM=xterm SHELL=bash script -qec \"$(printf '%q ' \"$JAVA\" -jar \"$JAR\""
            + " \"$@\")\" /dev/null",
        args);
  }

  public Launched awaitText(String text) {
    Await.until(text, () -> !process.isAlive() || err.toString(UTF_8).contains(text));
    assertThat(err.toString(UTF_8)).contains(text);
    return this;
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public OutputStream stdin() {
    return process.getOutputStream();
  }

  public Launched signal(String name) throws IOException {
    signal(process, name);
    return this;
  }

  static void signal(Process process, String name) throws IOException {
    Await.result(command("sh", "-c", "kill -" + name + " " + process.pid()).start().onExit());
  }

  /** SIGKILL. */
  public Ended kill() {
    process.toHandle().destroyForcibly();
    return end();
  }

  public Ended end() {
    try {
      Await.result(process.onExit());
      Duration took = Duration.ofNanos(System.nanoTime() - start);
      copies.forEach(Await::result);
      return new Ended(process.exitValue(), out.toString(UTF_8), err.toString(UTF_8), took);
    } finally {
      process.destroyForcibly();
    }
  }
}
