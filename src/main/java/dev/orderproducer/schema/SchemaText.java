package dev.orderproducer.schema;

import java.util.Map;

/**
 * A schema as it is written.
 *
 * @param references the text of each schema that it needs, by name, and after those that it needs
 *     itself
 */
public record SchemaText(Type type, String text, Map<String, String> references) {
  /** The types have the names that the registry gives them. */
  public enum Type {
    AVRO,
    JSON,
    PROTOBUF
  }
}
