package dev.orderproducer.schema;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.schema.avro.AvroCodec;
import dev.orderproducer.schema.jsonschema.JsonSchemaCodec;
import dev.orderproducer.schema.protobuf.ProtobufCodec;
import java.util.function.Supplier;

/** The one place that names the formats, so that only the one in use is loaded. */
final class Codecs {
  private Codecs() {}

  static Codec of(String name, SchemaText text) {
    return using(
        name,
        () ->
            switch (text.type()) {
              case AVRO -> new AvroCodec(text);
              case JSON -> new JsonSchemaCodec(text);
              case PROTOBUF -> new ProtobufCodec(text);
            });
  }

  /** Runs a library on a schema's text. Each has its own exceptions for one that is wrong. */
  static <T> T using(String name, Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException e) {
      throw unusable(name, e);
    }
  }

  static RefusalException unusable(String name, Throwable cause) {
    return new RefusalException(
        "Schema " + name + " cannot be used: " + BadSchemaException.of(cause).getMessage() + ".");
  }
}
