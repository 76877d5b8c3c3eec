package dev.orderproducer.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.google.protobuf.UnsafeByteOperations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The one way in which JSON is written, and read into plain values. Databind's mapper would do
 * both, but starting it makes a short run a third longer.
 */
public final class Json {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          // What was read at the parser's limit of depth must fit inside an envelope.
          .streamWriteConstraints(
              StreamWriteConstraints.builder()
                  .maxNestingDepth(2 * StreamReadConstraints.DEFAULT_MAX_DEPTH)
                  .build())
          .build();

  private static final int MAX_NAMES = 1000;
  private static final int MAX_NAME_CHARS = 100;
  private static final Map<String, SerializedString> NAMES = new ConcurrentHashMap<>();

  private Json() {}

  public static JsonGenerator generator(OutputStream out) throws IOException {
    return FACTORY.createGenerator(out);
  }

  public static JsonParser parser(String text) throws IOException {
    return FACTORY.createParser(text);
  }

  /** One value: null, a Boolean, a String, a {@link JsonNumber}, a List or a {@link JsonObject}. */
  public static @Nullable Object parse(byte[] text) throws IOException {
    try (JsonParser parser = FACTORY.createParser(text)) {
      if (parser.nextToken() == null) {
        throw new JsonParseException(parser, "it is empty");
      }
      Object value = read(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more follows the value");
      }
      return value;
    }
  }

  private static @Nullable Object read(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        JsonObject object = new JsonObject();
        for (String name; (name = parser.nextFieldName()) != null; ) {
          parser.nextToken();
          object.with(name, read(parser));
        }
        yield object;
      }
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        yield items;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new JsonNumber(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_STRING -> parser.getText();
      default -> null;
    };
  }

  /** The same value, with the fields of each object sorted by name. */
  public static @Nullable Object sorted(@Nullable Object json) {
    return sorted(json, number -> number);
  }

  /** Sorts the fields of each object by name, and gives each number another spelling. */
  public static @Nullable Object sorted(
      @Nullable Object json, UnaryOperator<JsonNumber> respelled) {
    if (json instanceof List<?> items) {
      return items.stream().map(item -> sorted(item, respelled)).toList();
    }
    if (!(json instanceof JsonObject object)) {
      return json instanceof JsonNumber number ? respelled.apply(number) : json;
    }
    Integer[] byName = new Integer[object.size()];
    Arrays.setAll(byName, i -> i);
    Arrays.sort(byName, Comparator.comparing(object::name));
    JsonObject sorted = new JsonObject();
    for (int field : byName) {
      sorted.with(object.name(field), sorted(object.value(field), respelled));
    }
    return sorted;
  }

  /** How many objects and arrays lie inside each other. */
  public static int depth(@Nullable Object value) {
    List<?> parts = partsOf(value);
    int deepest = 0;
    for (int i = 0; parts != null && i < parts.size(); i++) {
      deepest = Math.max(deepest, depth(parts.get(i)));
    }
    return parts == null ? 0 : deepest + 1;
  }

  /** Counts the value itself and all that lie inside it. */
  public static long countValues(@Nullable Object value) {
    List<?> parts = partsOf(value);
    long count = 1;
    for (int i = 0; parts != null && i < parts.size(); i++) {
      count += countValues(parts.get(i));
    }
    return count;
  }

  private static @Nullable List<?> partsOf(@Nullable Object value) {
    if (value instanceof String || value instanceof JsonNumber) {
      // Finding that a class is no List takes far longer than this.
      return null;
    }
    return value instanceof JsonObject object
        ? object.values()
        : value instanceof List<?> items ? items : null;
  }

  /** Compact UTF-8 of what {@link #parse} gives, or of Java's own numbers. */
  public static byte[] toBytes(@Nullable Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = generator(bytes)) {
      write(json, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof JsonNumber number) {
      json.writeNumber(number.text());
    } else if (value instanceof JsonObject object) {
      json.writeStartObject();
      for (int i = 0; i < object.size(); i++) {
        if (object.value(i) instanceof byte[] bytes) {
          writeBytes(json, object.name(i), bytes);
        } else {
          writeName(json, object.name(i));
          write(json, object.value(i));
        }
      }
      json.writeEndObject();
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item);
      }
      json.writeEndArray();
    } else if (value instanceof Long || value instanceof Integer) {
      json.writeNumber(((Number) value).longValue());
    } else {
      json.writeObject(value);
    }
  }

  /** The same names come in row after row, and one that is spelled already is only copied. */
  private static void writeName(JsonGenerator json, String name) throws IOException {
    SerializedString spelled = NAMES.get(name);
    if (spelled != null) {
      json.writeFieldName(spelled);
      return;
    }
    json.writeFieldName(name);
    if (NAMES.size() < MAX_NAMES
        && name.length() < MAX_NAME_CHARS
        && StringUtils.isAsciiPrintable(name)) {
      NAMES.put(name, new SerializedString(name));
    }
  }

  /** Writes bytes as a string where they are text, and otherwise as {@code <name>_base64}. */
  public static void writeBytes(JsonGenerator json, String name, byte @Nullable [] bytes)
      throws IOException {
    if (bytes == null) {
      json.writeNullField(name);
    } else if (isText(bytes)) {
      writeName(json, name);
      json.writeUTF8String(bytes, 0, bytes.length);
    } else {
      json.writeBinaryField(name + "_base64", bytes);
    }
  }

  /** Whether the bytes are UTF-8. */
  public static boolean isText(byte[] bytes) {
    int bits = 0;
    for (byte b : bytes) {
      bits |= b;
    }
    return bits >= 0 || UnsafeByteOperations.unsafeWrap(bytes).isValidUtf8();
  }

  /** An escape can spell half of a surrogate pair, which Java would turn into a question mark. */
  public static <E extends Exception> String wellFormed(String text, Function<String, E> error)
      throws E {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw error.apply(
            "a string holds half of a surrogate pair, which is not text; mend the \\u escape");
      }
    }
    return text;
  }
}
