package dev.orderproducer.schema.convert;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.convert.FieldType.Field;
import dev.orderproducer.schema.convert.FieldType.ListOf;
import dev.orderproducer.schema.convert.FieldType.MapOf;
import dev.orderproducer.schema.convert.FieldType.Opaque;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.FieldType.Symbols;
import dev.orderproducer.schema.convert.FieldType.Union;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Tells from names and shapes, without converting, which branches of a union a value may be. */
public final class Branches {
  private static final int MAX_NAMES_REMEMBERED = 10_000;

  private final List<FieldType> types;
  private final BitSet withParts;
  private final BitSet withoutParts;
  private final List<List<Field>> enumFields;
  private final Map<String, BitSet> byName = new HashMap<>();

  Branches(Union union) {
    types = union.branches();
    withParts = where(type -> Converter.hasParts(type) || type instanceof Opaque);
    withoutParts = where(type -> !Converter.hasParts(type));
    enumFields =
        types.stream()
            .map(type -> type instanceof Struct struct ? struct.fields : List.<Field>of())
            .map(
                fields -> fields.stream().filter(field -> field.type() instanceof Symbols).toList())
            .toList();
  }

  private BitSet where(Predicate<FieldType> test) {
    BitSet found = new BitSet();
    IntStream.range(0, types.size())
        .filter(i -> types.get(i) != Simple.NULL && test.test(types.get(i)))
        .forEach(found::set);
    return found;
  }

  /** All that fit are among these. Where none does, they are the ones whose errors say most. */
  BitSet candidates(Object input, boolean isCells) {
    boolean hasParts = input instanceof JsonObject || input instanceof List;
    boolean mayBeJson =
        isCells && input instanceof String cell && StringUtils.indexOfAny(cell.strip(), "{[") == 0;
    BitSet found = (BitSet) (hasParts ? withParts : withoutParts).clone();
    if (input instanceof JsonObject object) {
      narrow(found, object, isCells);
    }
    return mayBeJson || found.isEmpty() ? where(type -> true) : found;
  }

  private void narrow(BitSet found, JsonObject input, boolean isCells) {
    if (byName.size() > MAX_NAMES_REMEMBERED) {
      byName.clear();
    }
    for (int i = 0; i < input.size() && found.cardinality() > 1; i++) {
      BitSet taking =
          byName.computeIfAbsent(input.name(i), name -> where(type -> mayTake(type, name)));
      if (taking.intersects(found) && !(isCells && Converter.isNothing(input.value(i)))) {
        found.and(taking);
      }
    }
    for (int i = found.nextSetBit(0);
        i >= 0 && found.cardinality() > 1;
        i = found.nextSetBit(i + 1)) {
      for (Field field : enumFields.get(i)) {
        if (input.get(field.name()) instanceof String text
            && !text.isBlank()
            && !hasSymbol((Symbols) field.type(), text)) {
          found.clear(i);
        }
      }
    }
  }

  private static boolean hasSymbol(Symbols type, String text) {
    for (String symbol : type.symbols()) {
      if (symbol.equals(text) || symbol.equalsIgnoreCase(text.strip())) {
        return true;
      }
    }
    return false;
  }

  /** A name that no record knows rules out none, since it may be dropped. */
  private boolean mayTake(FieldType type, String name) {
    String first = StringUtils.substringBefore(name, '.');
    Predicate<FieldType> named = branch -> knows(branch, name) || knows(branch, first);
    return !(type instanceof Struct struct)
        || struct.others != null
        || named.test(type)
        || types.stream().noneMatch(named);
  }

  /** The names of the fields, if the type is a record or a union with one record. */
  public static List<String> fieldsOfRecord(FieldType type) {
    List<FieldType> branches =
        type instanceof Union union
            ? union.branches().stream().filter(branch -> branch != FieldType.Simple.NULL).toList()
            : List.of(type);
    return branches.size() == 1 && branches.get(0) instanceof Struct struct
        ? struct.fields.stream().map(FieldType.Field::name).toList()
        : List.of();
  }

  /** Whether a path of names, joined by points, leads to a field. */
  public static boolean knows(FieldType type, String path) {
    int point = path.indexOf('.');
    if (type instanceof Union union) {
      return union.branches().stream().anyMatch(branch -> knows(branch, path));
    }
    if (type instanceof ListOf list) {
      return knows(list.items(), path);
    }
    if (type instanceof Struct struct) {
      int outer = point > 0 ? struct.names.find(path.substring(0, point)) : FieldNames.NONE;
      return struct.names.find(path) >= 0
          || (outer >= 0 && knows(struct.fields.get(outer).type(), path.substring(point + 1)));
    }
    return type instanceof MapOf map
        && path.startsWith("*.")
        && knows(map.values(), path.substring(2));
  }

  /** Whether the field at a path of names, joined by points, may be a string. */
  static boolean hasStringAt(FieldType type, String path) {
    if (type instanceof Union union) {
      return union.branches().stream().anyMatch(branch -> hasStringAt(branch, path));
    }
    if (!(type instanceof Struct struct)) {
      return type instanceof MapOf map && Converter.hasString(map.values());
    }
    int whole = struct.names.find(path);
    int outer = struct.names.find(StringUtils.substringBefore(path, '.'));
    return whole >= 0
        ? Converter.hasString(struct.fields.get(whole).type())
        : outer >= 0
            && hasStringAt(struct.fields.get(outer).type(), StringUtils.substringAfter(path, '.'));
  }
}
