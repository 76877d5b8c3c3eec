package dev.orderproducer.schema.jsonschema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.schema.Codec;
import dev.orderproducer.schema.SchemaText;
import dev.orderproducer.schema.convert.FieldType.Simple;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A JSON Schema. Its records are JSON, so reading them does not need it. */
public final class JsonSchemaCodec implements Codec {
  private final SchemaText text;
  private @Nullable Boolean isString;

  public JsonSchemaCodec(SchemaText text) {
    this.text = text;
  }

  @Override
  public Codec.Writer writer(@Nullable String message, int keyFields) {
    if (message != null) {
      throw new BadSchemaException(
          "it is a JSON Schema, which has no messages; leave out --message");
    }
    return new JsonSchemaWriter(text);
  }

  @Override
  public Object structure() {
    JsonObject references = new JsonObject();
    // A file and a registry call a reference by different paths.
    text.references()
        .forEach(
            (name, other) -> references.with(FilenameUtils.getName(name), Documents.parse(other)));
    return List.of("json", Documents.parse(text.text()), references);
  }

  @Override
  public @Nullable Object read(ByteBuffer bytes) throws IOException {
    try {
      return Json.parse(rest(bytes));
    } catch (IOException e) {
      throw new IOException("it is not valid JSON", e);
    }
  }

  private static byte[] rest(ByteBuffer bytes) {
    return Arrays.copyOfRange(
        bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.arrayOffset() + bytes.limit());
  }

  /** The JSON is printed as it is spelled, if that fits one line. */
  @Override
  public byte[] text(@Nullable Object json, ByteBuffer bytes) {
    if (json instanceof String string && isString()) {
      return string.getBytes(UTF_8);
    }
    byte[] spelled = rest(bytes);
    return StringUtils.containsAny(new String(spelled, UTF_8), '\n', '\r', '\t')
        ? Json.toBytes(json)
        : spelled;
  }

  private boolean isString() {
    if (isString == null) {
      isString = new JsonSchemaTypes(new Documents(text)).root() == Simple.STRING;
    }
    return isString;
  }
}
