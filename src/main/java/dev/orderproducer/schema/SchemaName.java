package dev.orderproducer.schema;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code --schema} or {@code --key-schema} names. */
public sealed interface SchemaName {
  /** No schema: the text is sent as it is. */
  record None() implements SchemaName {}

  /** The version is a number, or {@code latest}. */
  record Subject(String name, String version) implements SchemaName {
    public boolean isLatest() {
      return version.equals("latest");
    }
  }

  /** A schema's id in the registry. */
  record Id(int id) implements SchemaName {}

  /** A file on this machine. */
  record LocalFile(Path path, SchemaText.Type type) implements SchemaName {}

  static SchemaName parse(String text) {
    Matcher numbered = Pattern.compile("(.+):(\\d{1,9}|latest)").matcher(text);
    if (numbered.matches()) {
      return text.matches("id:\\d+")
          ? new Id(Integer.parseInt(numbered.group(2)))
          : new Subject(numbered.group(1), numbered.group(2));
    }
    return switch (text.toLowerCase(Locale.ROOT).replaceFirst(".*(?=\\.)", "")) {
      case ".avsc", ".avro" -> new LocalFile(Path.of(text), SchemaText.Type.AVRO);
      case ".json" -> new LocalFile(Path.of(text), SchemaText.Type.JSON);
      case ".proto" -> new LocalFile(Path.of(text), SchemaText.Type.PROTOBUF);
      case "none" -> new None();
      default -> new Subject(text, "latest");
    };
  }
}
