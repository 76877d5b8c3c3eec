package dev.orderproducer.input.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import dev.orderproducer.input.KeyField;
import dev.orderproducer.order.BadOrderException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the key in a JSON object, by a name or a JSON Pointer, as the parser passes through it. */
final class JsonKey {
  private static final Found MISSING = new Found(null, "is missing");

  /** A key, or what is wrong with it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Found(byte @Nullable [] key, boolean isString, String problem) {
    Found(byte @Nullable [] key, String problem) {
      this(key, false, problem);
    }
  }

  private final List<KeyField> path = new ArrayList<>();

  JsonKey(String nameOrPointer) {
    if (!nameOrPointer.startsWith("/")) {
      path.add(new KeyField(nameOrPointer));
      return;
    }
    for (JsonPointer rest = JsonPointer.compile(nameOrPointer);
        !rest.matches();
        rest = rest.tail()) {
      path.add(new KeyField(rest.getMatchingProperty()));
    }
  }

  /** Reads the current object to its end. */
  Found find(JsonParser parser) throws IOException, BadOrderException {
    return find(parser, 0);
  }

  private Found find(JsonParser parser, int depth) throws IOException, BadOrderException {
    if (depth == path.size()) {
      return value(parser);
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> inObject(parser, depth);
      case START_ARRAY -> inArray(parser, depth);
      default -> MISSING;
    };
  }

  private Found inObject(JsonParser parser, int depth) throws IOException, BadOrderException {
    KeyField wanted = path.get(depth);
    Found exact = null;
    Found alike = null;
    for (String name; (name = JsonObjects.nextField(parser)) != null; ) {
      if (name.equals(wanted.name())) {
        exact = only(exact, find(parser, depth + 1), "is there twice");
      } else if (exact == null && wanted.resembles(name)) {
        alike = only(alike, find(parser, depth + 1), "fits several names, and none exactly");
      } else {
        parser.skipChildren();
      }
    }
    return exact != null ? exact : requireNonNullElse(alike, MISSING);
  }

  private static Found only(@Nullable Found earlier, Found found, String problem) {
    return earlier == null ? found : new Found(null, problem);
  }

  private Found inArray(JsonParser parser, int depth) throws IOException, BadOrderException {
    Found found = MISSING;
    for (long index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
      if (path.get(depth).name().equals(Long.toString(index))) {
        found = find(parser, depth + 1);
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private static Found value(JsonParser parser) throws IOException, BadOrderException {
    if (parser.currentToken().isStructStart()) {
      parser.skipChildren();
      return new Found(null, "is an object or array, not a string or number");
    }
    if (parser.currentToken() == JsonToken.VALUE_NULL || parser.getText().isBlank()) {
      return new Found(null, "is empty");
    }
    return new Found(
        JsonObjects.utf8(parser.getText()), parser.currentToken() == JsonToken.VALUE_STRING, "");
  }
}
