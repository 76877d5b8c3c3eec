package dev.orderproducer.cli.options;

import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.schema.SchemaFlags;
import dev.orderproducer.schema.SchemaName;
import dev.orderproducer.schema.convert.ConversionOptions;
import dev.orderproducer.schema.convert.DatePattern;
import dev.orderproducer.schema.convert.DecimalMark;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that choose a schema, and say how to convert to it. */
public final class SchemaOptions {
  @Option(
      names = "--schema",
      paramLabel = "SCHEMA",
      converter = Name.class,
      description =
          "SUBJECT, SUBJECT:VERSION, id:N, none, or an .avsc, .avro, .json or .proto file. Default"
              + " with a registry: the latest of TOPIC-value.")
  @Nullable SchemaName value;

  @Option(
      names = "--key-schema",
      paramLabel = "SCHEMA",
      converter = Name.class,
      description = "The same for keys. Default: the latest of TOPIC-key, else none.")
  @Nullable SchemaName key;

  @Option(
      names = "--message",
      paramLabel = "NAME",
      converter = FlagTypes.Name.class,
      description = "The Protobuf message, or the record of an Avro union.")
  @Nullable String message;

  @Option(
      names = "--register-schema",
      description = "Register a schema file, once the whole input has passed.")
  boolean register;

  @Option(names = "--drop-unknown", description = "Leave out fields that the schema lacks.")
  boolean dropUnknown;

  @Option(
      names = "--date-format",
      paramLabel = "PATTERN",
      converter = DateFormat.class,
      description = "Such as dd/MM/yyyy, or epoch-days, epoch-seconds or epoch-millis.")
  @Nullable String dateFormat;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      converter = Zone.class,
      description = "The zone of times that name none, such as Europe/Berlin.")
  @Nullable ZoneId timeZone;

  @Option(
      names = "--decimal-mark",
      paramLabel = "point|comma",
      description = "How numbers are written in text. Their digits may then be grouped.")
  @Nullable DecimalMark decimalMark;

  static final class Name implements ITypeConverter<SchemaName> {
    @Override
    public SchemaName convert(String text) {
      return SchemaName.parse(new FlagTypes.Name().convert(text));
    }
  }

  static final class DateFormat implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      try {
        var unused = new DatePattern(text, null);
        return text;
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(
            "it is no pattern such as dd/MM/yyyy HH:mm (" + e.getMessage() + ")");
      }
    }
  }

  static final class Zone implements ITypeConverter<ZoneId> {
    @Override
    public ZoneId convert(String text) {
      try {
        return ZoneId.of(text);
      } catch (DateTimeException e) {
        throw new TypeConversionException(
            "'" + text + "' is no zone such as Europe/Berlin, UTC or +02:00");
      }
    }
  }

  public Stream<Path> files() {
    return Stream.of(value, key)
        .flatMap(
            name ->
                name instanceof SchemaName.LocalFile file
                    ? Stream.of(file.path())
                    : Stream.empty());
  }

  public SchemaFlags toFlags(
      boolean registryNamed, boolean hasRegistry, ReadOptions read, boolean dryRun) {
    SchemaFlags flags =
        new SchemaFlags(
            registryNamed,
            value,
            key,
            message,
            register,
            new ConversionOptions(
                dateFormat,
                timeZone,
                decimalMark,
                dropUnknown
                    ? ConversionOptions.UnknownFields.DROPPED
                    : ConversionOptions.UnknownFields.REFUSED,
                read.csv().shaping().nullText() != null),
            read.keyNames(),
            read.tombstones(),
            dryRun);
    boolean hasFile = value instanceof SchemaName.LocalFile || key instanceof SchemaName.LocalFile;
    Usage.require(
        !register || (hasFile && (hasRegistry || dryRun)),
        "--register-schema needs a schema file in --schema or --key-schema, and --registry.");
    flags
        .flagThatNeedsASchema(read.timestampField() != null)
        .ifPresent(
            flag ->
                Usage.require(
                    hasFile || hasRegistry,
                    flag + " applies to a schema; give --registry or --schema."));
    return flags;
  }
}
