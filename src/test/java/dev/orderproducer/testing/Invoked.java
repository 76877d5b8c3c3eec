package dev.orderproducer.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.cli.Cli;
import dev.orderproducer.cli.Shutdown;
import dev.orderproducer.cli.Streams;
import dev.orderproducer.settings.ClientLog;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;

/**
 * The command, run inside the test's JVM. That is quicker than {@link Launched}, but has no
 * signals.
 */
public final class Invoked {
  private static final String NOBODY = Ports.address(Ports.free());

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final Shutdown shutdown = new Shutdown();
  private final Future<Ended> task;

  private final CountDownLatch resumed = new CountDownLatch(1);

  private Invoked(InputStream stdin, String pauseAt, Object... args) {
    PrintStream stderr =
        new PrintStream(err, true, UTF_8) {
          @Override
          public void println(String line) {
            super.println(line);
            if (pauseAt != null && line.contains(pauseAt)) {
              Await.until("the test to resume the run", () -> resumed.getCount() == 0);
            }
          }
        };
    Streams streams = new Streams(() -> stdin, out, stderr, new ClientLog(stderr));
    task =
        Await.inBackground(
            () -> {
              long start = System.nanoTime();
              int exit = new Cli(streams, shutdown).run(awayFromTheDefaultBroker(strings(args)));
              return new Ended(
                  exit,
                  out.toString(UTF_8),
                  err.toString(UTF_8),
                  Duration.ofNanos(System.nanoTime() - start));
            });
  }

  /** If a guard broke, a test that names no cluster would write to the developer's own. */
  private static String[] awayFromTheDefaultBroker(List<String> args) {
    if (args.stream().noneMatch(arg -> arg.equals("-b") || arg.startsWith("bootstrap.servers="))) {
      args.addAll(0, List.of("-b", NOBODY));
    }
    return args.toArray(String[]::new);
  }

  public static Ended run(Object... args) {
    return start(args).end();
  }

  public static Ended pipe(String stdin, Object... args) {
    return pipe(new ByteArrayInputStream(stdin.getBytes(UTF_8)), args).end();
  }

  public static Invoked pipe(InputStream stdin, Object... args) {
    return new Invoked(stdin, null, args);
  }

  public static Invoked start(Object... args) {
    return pipe(InputStream.nullInputStream(), args);
  }

  /** Returns a run that has flushed its first transaction, and waits there to be resumed. */
  public static Invoked pausedBeforeCommit(Object... args) {
    return pausedBeforeCommit(InputStream.nullInputStream(), List.of(args));
  }

  public static Invoked pausedBeforeCommit(InputStream stdin, List<?> args) {
    return new Invoked(stdin, "Holding", args, "--hold", "1ms").awaitText("Holding");
  }

  public Invoked resume() {
    resumed.countDown();
    return this;
  }

  /** Arguments as strings. A list or an array stands for its elements. */
  static List<String> strings(Object... args) {
    List<String> all = new ArrayList<>();
    for (Object arg : args) {
      if (arg instanceof List<?> list) {
        all.addAll(strings(list.toArray()));
      } else if (arg instanceof Object[] array) {
        all.addAll(strings(array));
      } else {
        all.add(arg.toString());
      }
    }
    return all;
  }

  /** Waits for a text on stderr or stdout. */
  public Invoked awaitText(String text) {
    Await.until(text, () -> task.isDone() || printed().contains(text));
    assertThat(printed()).contains(text);
    return this;
  }

  public boolean hasPrinted(String text) {
    return printed().contains(text);
  }

  private String printed() {
    return err.toString(UTF_8) + out.toString(UTF_8);
  }

  /** What a signal does. */
  public Invoked stop() {
    shutdown.stop().request();
    return this;
  }

  public Ended end() {
    return Await.result(task);
  }
}
