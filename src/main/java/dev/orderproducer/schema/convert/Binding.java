package dev.orderproducer.schema.convert;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.wording.Quoted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which of an input's names fill which field of a struct. All rows under one header share it. */
final class Binding {
  /**
   * Where one field's value is.
   *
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

  final List<Field> fields;

  /** There is a source for each field, which is null if the input lacks the field. */
  final List<@Nullable Source> sources;

  final List<Integer> unknownColumns = new ArrayList<>();
  private final List<String> names;
  private final boolean nests;

  Binding(Struct struct, List<String> names, boolean nests) throws ConversionException {
    this.names = names;
    this.nests = nests;
    this.fields = struct.keepsInputOrder ? new ArrayList<>(struct.fields) : struct.fields;
    this.sources = new ArrayList<>(Collections.nCopies(fields.size(), null));
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      int field = find(struct, name);
      // The name of a Protobuf extension is in brackets, and has points of its own.
      int point =
          nests && field < 0 ? name.indexOf('.', name.startsWith("[") ? name.indexOf(']') : 0) : -1;
      field = point > 0 ? find(struct, name.substring(0, point)) : field;
      if (field >= 0) {
        fill(field, column, point);
      } else if (struct.others == null) {
        unknownColumns.add(column);
      } else {
        fields.add(
            new Field(
                Json.wellFormed(name, ConversionException::new), struct.others, Absent.FIELD));
        sources.add(new Source(List.of(column), List.of()));
      }
    }
    if (struct.keepsInputOrder) {
      sortAsInput();
    }
  }

  /**
   * Another spelling does not count where the input has the field's own as well, or where JSON is
   * valid as it is.
   */
  private int find(Struct struct, String name) {
    int exact = struct.names.exact(name);
    int alike = exact >= 0 ? exact : struct.names.find(name);
    boolean isOther =
        exact < 0
            && alike >= 0
            && (names.contains(fields.get(alike).name())
                || (!nests && struct.others != null && fields.get(alike).whenAbsent() != null));
    return isOther ? FieldNames.NONE : alike;
  }

  private void fill(int field, int column, int point) throws ConversionException {
    Source source = sources.get(field);
    if (source != null && (point <= 0 || source.innerNames().isEmpty())) {
      throw new ConversionException(
              "it is given twice, as "
                  + Quoted.of(names.get(source.columns().get(0)))
                  + " and as "
                  + Quoted.of(names.get(column)))
          .in(fields.get(field).name());
    }
    if (point <= 0) {
      sources.set(field, new Source(List.of(column), List.of()));
      return;
    }
    source = requireNonNullElse(source, new Source(new ArrayList<>(), new ArrayList<>()));
    source.columns().add(column);
    source.innerNames().add(names.get(column).substring(point + 1));
    sources.set(field, source);
  }

  private void sortAsInput() {
    List<Integer> order =
        IntStream.range(0, fields.size())
            .boxed()
            .sorted(
                Comparator.comparing(
                    i ->
                        Optional.ofNullable(sources.get(i))
                            .map(source -> source.columns().get(0))
                            .orElse(names.size())))
            .toList();
    Collections.copy(fields, order.stream().map(fields::get).toList());
    Collections.copy(sources, order.stream().map(sources::get).toList());
  }

  boolean isFor(List<String> otherNames, boolean otherNests) {
    return nests == otherNests && names.equals(otherNames);
  }
}
