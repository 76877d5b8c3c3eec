package dev.orderproducer.schema.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.json.Json;
import dev.orderproducer.schema.Codec;
import dev.orderproducer.schema.MessageChoice;
import dev.orderproducer.schema.SchemaText;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.PlainJson;
import dev.orderproducer.schema.jsonschema.Documents;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** An Avro schema. Avro's own JSON decoder is not used: it misreads decimals and drops fields. */
public final class AvroCodec implements Codec {
  private final Schema schema;
  private final FieldType type;
  private final AvroTypes types = new AvroTypes();
  private final PlainJson plain = new PlainJson();

  public AvroCodec(SchemaText text) {
    // A registry has accepted names and defaults that Avro's strictest reading would not.
    Schema.Parser parser =
        new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    text.references().values().forEach(parser::parse);
    schema = parser.parse(text.text());
    type = types.of(schema);
  }

  @Override
  public Codec.Writer writer(@Nullable String message, int keyFields) {
    if (message == null) {
      return new AvroWriter(schema, -1, types);
    }
    List<String> names =
        (schema.isUnion() ? schema.getTypes() : List.of(schema))
            .stream().map(Schema::getFullName).toList();
    int branch = names.indexOf(MessageChoice.find(message, names));
    return new AvroWriter(schema, schema.isUnion() ? branch : -1, types);
  }

  @Override
  public Object structure() {
    return List.of("avro", Documents.parse(schema.toString()));
  }

  @Override
  public @Nullable Object read(ByteBuffer bytes) throws IOException {
    return plain.of(type, AvroReader.read(schema, types, bytes, true));
  }

  @Override
  public byte[] text(@Nullable Object json, ByteBuffer bytes) {
    return json instanceof String text && type == Simple.STRING
        ? text.getBytes(UTF_8)
        : Json.toBytes(json);
  }

  public static boolean keepsToTheSpecification(SchemaText text) {
    Schema.Parser strict = new Schema.Parser(NameValidator.STRICT_VALIDATOR);
    try {
      text.references().values().forEach(strict::parse);
      var unused = strict.parse(text.text());
      return true;
    } catch (AvroRuntimeException e) {
      return false;
    }
  }
}
