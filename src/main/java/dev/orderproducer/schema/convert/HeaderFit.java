package dev.orderproducer.schema.convert;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.wording.Quoted;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds a table's column names against a type, so that one message can say all that is wrong. */
final class HeaderFit {
  /** Each with the name that it may be a slip for. */
  private final Map<String, Optional<String>> unmatched = new LinkedHashMap<>();

  private final List<String> missing = new ArrayList<>();

  private HeaderFit(FieldType type, List<String> names, String path) throws ConversionException {
    if (type instanceof Struct struct) {
      struct(struct, names, path);
    } else if (type instanceof Union union) {
      names.forEach(name -> unmatched.put(path + name, Optional.empty()));
      for (FieldType branch : union.branches()) {
        Map<String, Optional<String>> own = new HeaderFit(branch, names, path).unmatched;
        unmatched.keySet().retainAll(own.keySet());
        unmatched.replaceAll((name, near) -> near.or(() -> requireNonNull(own.get(name))));
      }
    } else if (!(type instanceof MapOf) && type != Simple.ANY) {
      names.forEach(name -> unmatched.put(path + name, Optional.empty()));
    }
  }

  private void struct(Struct struct, List<String> names, String path) throws ConversionException {
    Binding binding = new Binding(struct, names, true);
    for (int column : binding.unknownColumns) {
      unmatched.put(
          path + names.get(column),
          struct.names.nearest(names.get(column)).map(near -> path + near));
    }
    for (int i = 0; i < binding.fields.size(); i++) {
      Field field = binding.fields.get(i);
      Binding.Source source = binding.sources.get(i);
      if (source == null && field.whenAbsent() == null && !field.type().allowsNull()) {
        missing.add(path + field.name());
      } else if (source != null && !source.innerNames().isEmpty()) {
        HeaderFit inner =
            new HeaderFit(field.type(), source.innerNames(), path + field.name() + ".");
        unmatched.putAll(inner.unmatched);
        missing.addAll(field.whenAbsent() == null ? inner.missing : List.of());
      }
    }
  }

  /** Empty if rows under these names can fit. */
  static Optional<String> problem(FieldType type, List<String> names, boolean dropUnknown) {
    try {
      return new HeaderFit(type, names, "").problem(dropUnknown);
    } catch (ConversionException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  private Optional<String> problem(boolean dropUnknown) {
    List<String> sentences = new ArrayList<>();
    if (!unmatched.isEmpty() && !(dropUnknown && missing.isEmpty())) {
      List<String> slips = new ArrayList<>();
      unmatched.forEach(
          (name, near) ->
              near.ifPresent(
                  field -> slips.add(Quoted.of(name) + " if it is " + Quoted.of(field))));
      sentences.add(
          "%s: the schema has no such field; rename %s, or leave out what is not needed with --drop-unknown"
              .formatted(
                  String.join(", ", unmatched.keySet()),
                  slips.isEmpty() ? "the column" : String.join(", ", slips)));
    }
    if (!missing.isEmpty()) {
      sentences.add(
          String.join(", ", missing)
              + ": it is missing, and the schema gives it no default; add a column for it");
    }
    return Optional.of(String.join(". ", sentences)).filter(text -> !text.isEmpty());
  }
}
