package dev.orderproducer.schema.jsonschema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.NodePath;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.schema.Codec;
import dev.orderproducer.schema.SchemaText;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.PlainJson;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Typed values to JSON that has passed the schema's validator. */
final class JsonSchemaWriter implements Codec.Writer {

  private final FieldType type;
  private final String title;
  private final Schema validator;
  private final PlainJson plain = new PlainJson();

  JsonSchemaWriter(SchemaText text) {
    Documents documents = new Documents(text);
    type = new JsonSchemaTypes(documents).root();
    title =
        documents.tree(Documents.ROOT) instanceof JsonObject root
            ? root.text("title").orElse("")
            : "";

    Function<String, String> loader = documents::textAt;
    validator =
        SchemaRegistry.withDefaultDialect(
                SpecificationVersion.DRAFT_7,
                builder ->
                    builder
                        .schemas(loader)
                        .schemaLoader(
                            loading ->
                                loading.allow(
                                    address -> documents.requireKnown(address.toString())))
                        .schemaRegistryConfig(
                            SchemaRegistryConfig.builder().locale(Locale.ENGLISH).build()))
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
    List<com.networknt.schema.Error> errors;
    try {
      errors = validator.validate(node(json));

    } catch (RuntimeException e) {
      throw BadSchemaException.of(e);
    }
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
    byte[] bytes = Json.toBytes(json);
    return ByteBuffer.allocate(prefix.length + bytes.length).put(prefix).put(bytes).array();
  }

  private static JsonNode node(@Nullable Object json) throws ConversionException {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (json instanceof JsonObject object) {
      ObjectNode node = nodes.objectNode();
      for (int i = 0; i < object.size(); i++) {
        if (node.replace(object.name(i), node(object.value(i))) != null) {
          throw new ConversionException("it is given twice").in(object.name(i));
        }
      }
      return node;
    }
    if (json instanceof List<?> items) {
      ArrayNode node = nodes.arrayNode();
      for (Object item : items) {
        node.add(node(item));
      }
      return node;
    }
    if (json instanceof JsonNumber text) {
      BigDecimal number = Converter.exact(text);
      return number.scale() == 0
          ? nodes.numberNode(number.unscaledValue())
          : DecimalNode.valueOf(number);
    }
    return json instanceof Boolean truth
        ? nodes.booleanNode(truth)
        : json == null ? nodes.nullNode() : nodes.textNode((String) json);
  }
}
