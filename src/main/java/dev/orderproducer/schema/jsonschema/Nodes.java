package dev.orderproducer.schema.jsonschema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.serialization.NodeReader;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.Converter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plain JSON as the validator's nodes, for schemas and orders alike, so that equal numbers are
 * equal nodes.
 */
final class Nodes implements NodeReader {
  private final boolean oneIsNotOnePointZero;

  /** Draft 4 alone takes 1.0 for no integer. */
  Nodes(boolean oneIsNotOnePointZero) {
    this.oneIsNotOnePointZero = oneIsNotOnePointZero;
  }

  @Override
  public JsonNode readTree(String text, InputFormat format) throws IOException {
    return readTree(new ByteArrayInputStream(text.getBytes(UTF_8)), format);
  }

  @Override
  public JsonNode readTree(InputStream text, InputFormat format) throws IOException {
    try {
      return of(Json.parse(text.readAllBytes()));
    } catch (ConversionException e) {
      throw new BadSchemaException(String.valueOf(e.getMessage()));
    }
  }

  JsonNode of(@Nullable Object json) throws ConversionException {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (json instanceof String text) {
      return nodes.textNode(text);
    }
    if (json instanceof JsonNumber text) {
      return number(Converter.exact(text));
    }
    if (json instanceof JsonObject object) {
      ObjectNode node = nodes.objectNode();
      for (int i = 0; i < object.size(); i++) {
        if (node.replace(object.name(i), of(object.value(i))) != null) {
          throw new ConversionException("it is given twice").in(object.name(i));
        }
      }
      return node;
    }
    if (json instanceof List<?> items) {
      ArrayNode node = nodes.arrayNode();
      for (Object item : items) {
        node.add(of(item));
      }
      return node;
    }

    return json == null ? nodes.nullNode() : nodes.booleanNode((Boolean) json);
  }

  private JsonNode number(BigDecimal given) {
    BigDecimal number =
        oneIsNotOnePointZero || given.scale() == 0 ? given : given.stripTrailingZeros();
    if (number.scale() > 0) {
      return DecimalNode.valueOf(number);
    }
    BigInteger whole = number.toBigInteger();
    return whole.bitLength() < Integer.SIZE
        ? IntNode.valueOf(whole.intValue())
        : BigIntegerNode.valueOf(whole);
  }
}
