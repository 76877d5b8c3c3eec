package dev.orderproducer.schema.jsonschema;

import com.fasterxml.jackson.core.JsonGenerator;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.NodePath;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.schema.Codec;
import dev.orderproducer.schema.SchemaText;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.PlainJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Typed values to JSON that has passed the schema's validator. */
final class JsonSchemaWriter implements Codec.Writer {
  private final FieldType type;
  private final String title;
  private final Schema validator;
  private final Nodes nodes;
  private final PlainJson plain = new PlainJson();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private @Nullable JsonGenerator generator;

  JsonSchemaWriter(SchemaText text) {
    Documents documents = new Documents(text);
    type = new JsonSchemaTypes(documents).root();
    title =
        documents.tree(Documents.ROOT) instanceof JsonObject root
            ? root.text("title").orElse("")
            : "";

    nodes = new Nodes(documents.draftOf(Documents.ROOT) == SpecificationVersion.DRAFT_4);
    Function<String, String> loader = documents::textAt;
    validator =
        SchemaRegistry.withDefaultDialect(
                documents.draftOf(Documents.ROOT),
                builder ->
                    builder
                        .nodeReader(nodes)
                        .schemas(loader)
                        .schemaLoader(
                            loading ->
                                loading.allow(
                                    address -> documents.requireKnown(address.toString())))
                        .schemaRegistryConfig(
                            SchemaRegistryConfig.builder()
                                .locale(Locale.ENGLISH)
                                .regularExpressionFactory(Patterns::compile)
                                .build()))
            .getSchema(SchemaLocation.of(Documents.ROOT));
    validator.initializeValidators();
  }

  @Override
  public FieldType type() {
    return type;
  }

  @Override
  public String name() {
    return title;
  }

  @Override
  public byte[] write(byte[] prefix, @Nullable Object value) throws ConversionException {
    Object json = plain.of(type, value);
    List<com.networknt.schema.Error> errors = validate(json);
    if (!errors.isEmpty()) {
      NodePath path = errors.get(0).getInstanceLocation();
      ConversionException error = new ConversionException(errors.get(0).getMessage());
      for (int i = path.getNameCount() - 1; i >= 0; i--) {
        error =
            error.in(
                path.getElement(i) instanceof Integer index
                    ? "[" + index + "]"
                    : String.valueOf(path.getElement(i)));
      }
      throw error;
    }
    return bytes(prefix, json);
  }

  @Override
  public byte[] writeAgain(byte[] prefix, @Nullable Object value) {
    return bytes(prefix, plain.of(type, value));
  }

  private byte[] bytes(byte[] prefix, @Nullable Object json) {
    try {
      generator = generator == null ? Json.generator(out) : generator;
      out.reset();
      out.write(prefix);
      Json.write(generator, json);
      generator.flush();
      return out.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean takesAsItIs(@Nullable Object json) throws ConversionException {
    return validate(json).isEmpty();
  }

  private List<com.networknt.schema.Error> validate(@Nullable Object json)
      throws ConversionException {
    try {
      return validator.validate(nodes.of(json));
    } catch (RuntimeException e) {
      throw BadSchemaException.of(e);
    }
  }
}
