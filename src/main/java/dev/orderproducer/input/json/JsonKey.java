package dev.orderproducer.input.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import dev.orderproducer.input.options.KeyField;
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
  record Found(byte @Nullable [] key, String problem) {}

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
  Found find(JsonObjects json) throws IOException, BadOrderException {
    return find(json, 0);
  }

  private Found find(JsonObjects json, int depth) throws IOException, BadOrderException {
    if (depth == path.size()) {
      return value(json);
    }
    return switch (json.parser().currentToken()) {
      case START_OBJECT -> inObject(json, depth);
      case START_ARRAY -> inArray(json, depth);
      default -> MISSING;
    };
  }

  private Found inObject(JsonObjects json, int depth) throws IOException, BadOrderException {
    KeyField wanted = path.get(depth);
    Found exact = null;
    Found alike = null;
    for (String name; (name = json.nextField()) != null; ) {
      if (name.equals(wanted.name())) {
        exact = only(exact, find(json, depth + 1), "is there twice");
      } else if (exact == null && wanted.resembles(name)) {
        alike = only(alike, find(json, depth + 1), "fits several names, and none exactly");
      } else {
        json.parser().skipChildren();
      }
    }
    return exact != null ? exact : requireNonNullElse(alike, MISSING);
  }

  private static Found only(@Nullable Found earlier, Found found, String problem) {
    return earlier == null ? found : new Found(null, problem);
  }

  private Found inArray(JsonObjects json, int depth) throws IOException, BadOrderException {
    Found found = MISSING;
    for (long index = 0; json.parser().nextToken() != JsonToken.END_ARRAY; index++) {
      if (path.get(depth).name().equals(Long.toString(index))) {
        found = find(json, depth + 1);
      } else {
        json.parser().skipChildren();
      }
    }
    return found;
  }

  private static Found value(JsonObjects json) throws IOException, BadOrderException {
    JsonParser parser = json.parser();
    if (parser.currentToken().isStructStart()) {
      parser.skipChildren();
      return new Found(null, "is an object or array, not a string or number");
    }
    if (parser.currentToken() == JsonToken.VALUE_NULL || parser.getText().isBlank()) {
      return new Found(null, "is empty");
    }
    return new Found(json.scalar(), "");
  }
}
