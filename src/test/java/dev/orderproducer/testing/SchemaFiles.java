package dev.orderproducer.testing;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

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

  /** Sends one order, and returns what a plain consumer finds after the wire format's prefix. */
  public static byte[] sent(Path schema, String format, String input, Object... flags) {
    String topic = KAFKA.topic();
    Invoked.pipe(
            input.replace('\'', '"'),
            "-",
            "--format",
            format,
            KAFKA.flags(topic),
            REGISTRY.flags(),
            "--register-schema",
            "--schema",
            schema,
            Arrays.asList(flags).contains("--key-field") ? List.of() : "--no-key",
            flags)
        .commits();
    byte[] value = KAFKA.records(topic).get(0).value();
    return Arrays.copyOfRange(value, 5, value.length);
  }

  /** What Avro's library writes for a value that is given in Avro's own JSON. */
  public static byte[] avroBytes(Path schemaFile, String avroJson) throws IOException {
    Schema schema = new Schema.Parser().parse(schemaFile.toFile());
    Object datum =
        new GenericDatumReader<>(schema)
            .read(null, DecoderFactory.get().jsonDecoder(schema, avroJson.replace('\'', '"')));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new GenericDatumWriter<>(schema)
        .write(datum, EncoderFactory.get().directBinaryEncoder(bytes, null));
    return bytes.toByteArray();
  }
}
