package dev.orderproducer.schema.convert;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.wording.Quoted;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Holds a table's column names against a type, and finds each column and field that does not fit.
 */
final class HeaderFit {
  /** Each column that matches no field, with the name that it may be a slip for. */
  private final Map<String, Optional<String>> unmatched = new LinkedHashMap<>();

  private final List<String> missing = new ArrayList<>();
  private final Set<String> unfilledLists = new LinkedHashSet<>();

  /** What to do about unmatched names that would take the items' data with them if dropped. */
  private final Map<String, Complaint> ofItems = new LinkedHashMap<>();

  private HeaderFit(FieldType type, JsonObject row, String path) throws ConversionException {
    if (type instanceof Struct struct) {
      struct(struct, row, path);
    } else if (type instanceof Union union) {
      List<FieldType> branches =
          union.branches().stream().filter(branch -> branch != Simple.NULL).toList();
      for (FieldType branch : branches) {
        HeaderFit own = new HeaderFit(branch, row, path);
        unmatched.putAll(branch.equals(branches.get(0)) ? own.unmatched : Map.of());
        unmatched.keySet().retainAll(own.unmatched.keySet());
        unmatched.replaceAll(
            (name, near) -> near.or(() -> requireNonNull(own.unmatched.get(name))));
        unfilledLists.addAll(own.unfilledLists);
        ofItems.putAll(own.ofItems);
      }
    } else if (!(type instanceof MapOf) && type != Simple.ANY) {
      row.names().forEach(name -> unmatched.put(path + name, Optional.empty()));
    }
  }

  private void struct(Struct struct, JsonObject row, String path) throws ConversionException {
    Binding binding = new Binding(struct, row.names(), true);
    for (int column : binding.unknownColumns) {
      unmatched.put(
          path + row.name(column), struct.names.nearest(row.name(column)).map(near -> path + near));
      if (row.value(column) instanceof List) {
        ofItems.put(
            row.name(column),
            new Complaint(
                "the schema has no list " + row.name(column),
                Advice.flag("--group-into", "give --group-into the name of its list")));
      }
    }
    for (int i = 0; i < binding.fields.size(); i++) {
      Field field = binding.fields.get(i);
      Binding.Source source = binding.sources.get(i);
      Optional<FieldType> items = itemsOf(field.type());
      Object value = source == null ? null : source.valueIn(row);
      if (source == null) {
        missing.addAll(
            field.whenAbsent() == null && !field.type().allowsNull()
                ? List.of(path + field.name())
                : List.of());
        items.ifPresent(unused -> unfilledLists.add(path + field.name()));
      } else if (value instanceof JsonObject inner) {
        include(
            new HeaderFit(field.type(), inner, path + field.name() + "."),
            field.whenAbsent() == null);
      } else if (value instanceof List<?> rows && items.isPresent()) {
        items(
            field.name(),
            items.get(),
            (JsonObject) rows.get(0),
            binding.unknownColumns.stream().map(row::name).toList());
      }
    }
  }

  private void items(String list, FieldType type, JsonObject item, List<String> leftOver)
      throws ConversionException {
    HeaderFit fit = new HeaderFit(type, item, "");
    include(fit, true);
    for (String name : leftOver) {
      if (Branches.knows(type, name)) {
        ofItems.put(
            name,
            new Complaint(
                name + " is a field of the items of " + list,
                Advice.flag(
                    "--group-into",
                    "add it to --group-into, or drop it with --rename " + name + "=")));
      }
    }
    if (fit.unmatched.keySet().containsAll(item.names())) {
      ofItems.put(
          item.name(0),
          new Complaint(
              "no column of --group-into is a field of the items of " + list,
              Advice.flag("--rename", "name them as the schema does, with --rename OLD=NEW")));
    }
  }

  private static Optional<FieldType> itemsOf(FieldType type) {
    return type instanceof Union union
        ? union.branches().stream().flatMap(branch -> itemsOf(branch).stream()).findFirst()
        : type instanceof ListOf list ? Optional.of(list.items()) : Optional.empty();
  }

  private void include(HeaderFit inner, boolean isNeeded) {
    unmatched.putAll(inner.unmatched);
    missing.addAll(isNeeded ? inner.missing : List.of());
  }

  /** Empty if rows with this one's names can fit. */
  static List<Complaint> problems(
      FieldType type, JsonObject row, ConversionOptions.UnknownFields unknownFields) {
    try {
      return new HeaderFit(type, row, "").problems(unknownFields);
    } catch (ConversionException e) {
      return List.of(e.complaint());
    }
  }

  private List<Complaint> problems(ConversionOptions.UnknownFields unknownFields) {
    ofItems.keySet().retainAll(unmatched.keySet());
    List<Complaint> problems = new ArrayList<>(ofItems.values());
    if (ofItems.isEmpty()) {
      // A column that would be dropped may be a slip for a missing field.
      if (unknownFields != ConversionOptions.UnknownFields.DROPPED || !missing.isEmpty()) {
        unmatched.forEach((name, near) -> problems.add(ofUnmatched(name, near, unknownFields)));
      }
      missing.forEach(
          name ->
              problems.add(
                  new Complaint(
                      name + ": it is missing, and the schema gives it no default",
                      Advice.of("add a column for it")
                          .or(
                              Advice.flag(
                                  "--set", "one value for all with --set " + name + "=VALUE")))));
    }
    if (!problems.isEmpty()) {
      // The list comes first, because it may be what all the unmatched columns belong to.
      unfilledLists.forEach(
          list ->
              problems.add(
                  0,
                  new Complaint(
                      "no column fills the list " + list,
                      Advice.flag(
                          "--group-into",
                          "if each row is one of its items, give --group-into "
                              + list
                              + "=COLUMN,..."))));
    }
    return problems;
  }

  private static Complaint ofUnmatched(
      String name, Optional<String> near, ConversionOptions.UnknownFields unknownFields) {
    return new Complaint(
        name + ": the schema has no such field",
        Advice.flag(
                "--rename",
                near.map(field -> "if it is " + Quoted.of(field) + ", rename it")
                        .orElse("rename it")
                    + " with --rename OLD=NEW")
            .or(unknownFields.dropping()));
  }
}
