package dev.orderproducer.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The jar's classes, archived once for all of the tests' runs, which then start sooner. */
final class ClassArchive {
  /** For Java. One that cannot use the archive says nothing, and loads the classes from the jar. */
  static final List<String> OPTIONS = make();

  private ClassArchive() {}

  /** A run that finds no broker has loaded most of what the others need. */
  private static List<String> make() {
    Path archive = Path.of("target", "tests.jsa").toAbsolutePath();
    try {
      new Launched(
              Launched.command(
                  Launched.JAVA,
                  "-XX:ArchiveClassesAtExit=" + archive,
                  "-jar",
                  Launched.JAR,
                  "-b",
                  Ports.address(Ports.free()),
                  "--sample",
                  "--timeout",
                  "1s"))
          .end()
          .exits(1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.of("-Xlog:disable", "-XX:SharedArchiveFile=" + archive);
  }
}
