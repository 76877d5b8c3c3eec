package dev.orderproducer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.settings.ClientLog;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** The process: its streams, its signals and its exit. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    if (!mayBeVerbose(args)) {
      new Preload().start();
    }
    // picocli would look each of these up by reflection, and no flag uses one.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    Shutdown shutdown = new Shutdown();
    Runtime.getRuntime().addShutdownHook(new Thread(shutdown::endProcess, "order-producer-exit"));
    // System.out would swallow write errors, and System.err would follow the locale.
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    Streams streams =
        new Streams(
            new ProcessStdin(), new FileOutputStream(FileDescriptor.out), err, new ClientLog(err));
    System.setErr(new PrintStream(streams.log(), true, UTF_8));
    int code = new Cli(streams, shutdown).run(args);
    shutdown.finished(code);
    System.exit(code);
  }

  /**
   * Loading Kafka's classes fixes their log level, so with --verbose it must wait for the parser.
   */
  private static boolean mayBeVerbose(String[] args) {
    for (String arg : args) {
      if (arg.startsWith("--")
          ? arg.startsWith("--verbose")
          : arg.startsWith("-") && arg.contains("v")) {
        return true;
      }
    }
    return false;
  }
}
