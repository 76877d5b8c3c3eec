package dev.orderproducer.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A JSON object's fields in their order. A name may repeat, so that a reader can refuse that. */
public final class JsonObject {
  private final List<String> names;
  private final List<@Nullable Object> values;

  public JsonObject() {
    this(new ArrayList<>(), new ArrayList<>());
  }

  public JsonObject(int expectedFields) {
    this(new ArrayList<>(expectedFields), new ArrayList<>(expectedFields));
  }

  /** Keeps the lists, so the rows of a table can share their names. */
  public JsonObject(List<String> names, List<@Nullable Object> values) {
    this.names = names;
    this.values = values;
  }

  public static JsonObject of(Map<String, String> fields) {
    return new JsonObject(new ArrayList<>(fields.keySet()), new ArrayList<>(fields.values()));
  }

  /** Each field's string, and an empty one where it holds none. */
  public SortedMap<String, String> texts() {
    SortedMap<String, String> texts = new TreeMap<>();
    names.forEach(name -> texts.put(name, text(name).orElse("")));
    return texts;
  }

  /** Adds a field. */
  public JsonObject with(String name, @Nullable Object value) {
    names.add(name);
    values.add(value);
    return this;
  }

  public int size() {
    return names.size();
  }

  public List<String> names() {
    return names;
  }

  public List<@Nullable Object> values() {
    return values;
  }

  public String name(int index) {
    return names.get(index);
  }

  public @Nullable Object value(int index) {
    return values.get(index);
  }

  /** Null also for a field that is missing or repeated. */
  public @Nullable Object get(String name) {
    int index = names.indexOf(name);
    return index < 0 || index != names.lastIndexOf(name) ? null : values.get(index);
  }

  public Optional<String> text(String name) {
    return get(name) instanceof String text ? Optional.of(text) : Optional.empty();
  }

  public Optional<Long> wholeNumber(String name) {
    return get(name) instanceof JsonNumber number && number.text().matches("-?\\d{1,18}")
        ? Optional.of(Long.valueOf(number.text()))
        : Optional.empty();
  }

  /** An empty one if the field holds no object. */
  public JsonObject object(String name) {
    return get(name) instanceof JsonObject object ? object : new JsonObject();
  }

  /** The objects in a field's array. */
  public List<JsonObject> objects(String name) {
    return get(name) instanceof List<?> items
        ? items.stream().filter(JsonObject.class::isInstance).map(JsonObject.class::cast).toList()
        : List.of();
  }
}
