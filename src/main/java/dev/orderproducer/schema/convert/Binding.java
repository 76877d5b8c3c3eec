package dev.orderproducer.schema.convert;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.wording.Quoted;
import dev.orderproducer.wording.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which of an input's names fill which field of a struct. All rows under one header share it. */
final class Binding {
  /**
   * Where one field's value is.
   *
   * @param columns none if it is absent
   * @param innerNames for columns such as {@code address.zip}, what follows the first point; else
   *     empty
   */
  record Source(List<Integer> columns, List<String> innerNames) {
    @Nullable Object valueIn(JsonObject input) {
      if (innerNames.isEmpty()) {
        return input.value(columns.get(0));
      }
      List<@Nullable Object> values = new ArrayList<>();
      columns.forEach(column -> values.add(input.value(column)));
      return new JsonObject(innerNames, values);
    }
  }

  final List<Field> fields = new ArrayList<>();
  final List<Source> sources = new ArrayList<>();
  final List<String> unknown = new ArrayList<>();
  private final Struct struct;

  Binding(Struct struct, List<String> names, boolean nests) throws ConversionException {
    this.struct = struct;

    Map<String, Field> byName = new HashMap<>();
    Map<String, List<Field>> byLooseName = new HashMap<>();
    for (Field field : struct.fields) {
      byName.put(field.name(), field);
      byLooseName.computeIfAbsent(loose(field.name()), name -> new ArrayList<>()).add(field);
    }
    Set<String> given = new HashSet<>(names);
    Function<String, @Nullable Field> find =
        name -> {
          List<Field> alike = byLooseName.getOrDefault(loose(name), List.of());
          return byName.getOrDefault(
              name,
              alike.size() == 1 && !given.contains(alike.get(0).name()) ? alike.get(0) : null);
        };
    Map<String, Source> found = new LinkedHashMap<>();
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      Field field = find.apply(name);
      int point = nests && field == null ? name.indexOf('.') : -1;
      field = point > 0 ? find.apply(name.substring(0, point)) : field;
      if (field == null && struct.others == null) {
        unknown.add(name);
        continue;
      }
      if (field == null) {
        point = -1;
        field =
            new Field(
                Json.wellFormed(name, ConversionException::new),
                requireNonNull(struct.others),
                Absent.FIELD);
        byName.put(name, field);
      }
      Source source =
          found.computeIfAbsent(
              field.name(), unused -> new Source(new ArrayList<>(), new ArrayList<>()));
      if (!source.columns().isEmpty() && (point <= 0 || source.innerNames().isEmpty())) {
        throw new ConversionException(
                "it is given twice, as "
                    + Quoted.of(names.get(source.columns().get(0)))
                    + " and as "
                    + Quoted.of(name))
            .in(field.name());
      }
      source.columns().add(column);
      if (point > 0) {
        source.innerNames().add(name.substring(point + 1));
      }
    }
    Set<String> order = new LinkedHashSet<>(struct.keepsInputOrder ? found.keySet() : Set.of());
    struct.fields.forEach(field -> order.add(field.name()));
    for (String name : order) {
      fields.add(requireNonNull(byName.get(name)));
      sources.add(found.getOrDefault(name, new Source(List.of(), List.of())));
    }
  }

  private static String loose(String name) {
    return name.replaceAll("[\\s_-]", "").toLowerCase(Locale.ROOT);
  }

  ConversionException unknownField() {
    String name = unknown.get(0);
    List<String> known = struct.fields.stream().map(Field::name).toList();
    return new ConversionException(
            "the schema has no such field; "
                + Spelling.nearest(name, known)
                    .map(near -> "rename it if it is " + Quoted.of(near))
                    .orElseGet(() -> "rename it to one of " + Quoted.list(known))
                + ", or leave it out with --drop-unknown")
        .in(name);
  }
}
