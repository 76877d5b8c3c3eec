package dev.orderproducer.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Dry runs of schema files in a folder. Single quotes stand for double ones. */
public record SchemaFiles(Path folder) {
  public Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text.replace('\'', '"'));
  }

  public static Ended convert(Path schema, String format, String input, Object... flags) {
    return Invoked.pipe(
        input.replace('\'', '"'),
        "-",
        "--format",
        format,
        "--no-key",
        "--dry-run",
        "--schema",
        schema,
        flags);
  }

  public static String value(Ended run) {
    return run.exits(0).out().strip().replace('"', '\'');
  }
}
