package dev.orderproducer.schema.convert;

import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Union;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What a schema says of a table's column. Where several apply, the first of them holds. */
public enum ColumnKind {
  NUMBERS,
  NO_NUMBERS,
  /** The column is dropped, or the schema gives it no type. */
  UNKNOWN;

  /** The path is of names joined by points, and may lead through a list. */
  public static ColumnKind of(FieldType row, String path) {
    return path.isBlank() ? UNKNOWN : at(row, path);
  }

  /** The empty path stands for the type itself. */
  private static ColumnKind at(FieldType type, String path) {
    String rest = StringUtils.substringAfter(path, '.');
    if (type instanceof Union union) {
      return first(union.branches().stream().map(branch -> at(branch, path)));
    }
    if (path.isEmpty() && type != Simple.ANY) {
      return Scalars.isNumeric(type) ? NUMBERS : NO_NUMBERS;
    }
    if (type instanceof ListOf list) {
      return at(list.items(), path);
    }
    if (type instanceof MapOf map) {
      return first(Stream.of(at(map.values(), ""), at(map.values(), rest)));
    }
    if (!(type instanceof Struct struct)) {
      return UNKNOWN;
    }
    int whole = struct.names.find(path);
    if (whole >= 0) {
      return at(struct.fields.get(whole).type(), "");
    }
    int outer = struct.names.find(StringUtils.substringBefore(path, '.'));
    if (outer >= 0) {
      return at(struct.fields.get(outer).type(), rest);
    }
    return struct.others == null ? UNKNOWN : at(struct.others, "");
  }

  private static ColumnKind first(Stream<ColumnKind> kinds) {
    return kinds.min(Comparator.naturalOrder()).orElse(UNKNOWN);
  }
}
