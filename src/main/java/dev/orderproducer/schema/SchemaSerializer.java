package dev.orderproducer.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.ledger.KeySpelling;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.schema.convert.Branches;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.ConversionOptions;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.schema.convert.DecimalMark;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.TypedKeySpelling;
import dev.orderproducer.wording.Quoted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Writes the keys or the values of one topic by one schema. */
final class SchemaSerializer {

  private final ChosenSchema schema;
  private final WireFormat.Part part;

  private final Codec.Writer writer;
  private final Converter converter;

  private final List<String> keyNames;

  /** A list of keys names no field. Each line fills a record's only field, or holds its JSON. */
  private final boolean fieldIsUnnamed;

  private final boolean keyHasSeveralUnnamedFields;
  private final byte[] prefix;
  private final boolean isJson;
  private final boolean keyHasDecimalCommas;

  /** No flag says how many fields such a key has, so it gets the message that has one. */
  private final boolean keyIsOneOfSeveralMessages;

  private List<String> header = List.of();
  private List<Complaint> headerProblems = List.of();

  SchemaSerializer(ChosenSchema schema, WireFormat.Part part, SchemaFlags flags) {
    boolean isKey = part == WireFormat.Part.KEY;

    this.schema = schema;
    this.part = part;

    this.isJson = schema.text().type() == SchemaText.Type.JSON;
    this.prefix = schema.prefix();

    int keyFields = isKey ? Math.max(1, flags.keyNames().size()) : 0;
    Codec codec = Codecs.of(schema.name(), schema.text());
    this.writer =
        Codecs.using(schema.name(), () -> codec.writer(isKey ? null : flags.message(), keyFields));
    this.converter =
        new Converter(isKey ? flags.conversion().forKeys() : flags.conversion(), isJson);
    this.keyHasDecimalCommas = isKey && flags.conversion().decimalMark() == DecimalMark.COMMA;
    this.keyIsOneOfSeveralMessages =
        isKey && flags.keyNames().isEmpty() && codec.hasSeveralMessages();
    this.fieldIsUnnamed = isKey && flags.tombstones() && flags.keyNames().isEmpty();
    List<String> fields = fieldIsUnnamed ? Branches.fieldsOfRecord(writer.type()) : List.of();
    this.keyHasSeveralUnnamedFields = fields.size() > 1;
    // A change event's after.id is its key's id.
    this.keyNames =
        (fields.size() == 1 ? fields : flags.keyNames())
            .stream()
                .map(
                    name ->
                        Branches.knows(writer.type(), name)
                            ? name
                            : name.substring(name.lastIndexOf('.') + 1))
                .toList();
  }

  String recordName() {
    return writer.name();
  }

  KeySpelling keySpelling(ConversionOptions options, boolean keepsJsonTypes) {
    return new TypedKeySpelling(writer.type(), keyNames, options, keepsJsonTypes)::of;
  }

  byte[] write(byte[] text, Row row, boolean ordersPassedCheck, Consumer<String> noteDroppedField)
      throws BadOrderException {

    try {
      FieldType type = writer.type();
      Input input = input(text, row, type);
      if (keyIsOneOfSeveralMessages) {
        requireItsFields(input.value());
      }
      if (keyHasDecimalCommas && row.notation() == Row.Notation.JSON) {
        refuseTwoReadings(input.value());
      }
      if (input.notation() == Row.Notation.JSON) {
        if (isJson
            && Json.depth(input.value()) <= Converter.MAX_DEPTH
            && converter.needsNothing(type, input.value())
            && writer.takesAsItIs(input.value())) {
          return ArrayUtils.addAll(prefix, text);
        }
      } else if (input.value() instanceof JsonObject cells) {
        requireHeaderFits(cells, row);
      }
      Object value = converter.convert(type, input.value(), input.notation());
      converter.dropped().forEach(noteDroppedField);
      return ordersPassedCheck ? writer.writeAgain(prefix, value) : writer.write(prefix, value);
    } catch (ConversionException e) {
      throw new BadOrderException(ofPart(e.complaint()), e.fault());
    } catch (BadSchemaException e) {
      throw Codecs.unusable(schema.name(), e);
    }
  }

  private void requireItsFields(@Nullable Object key) throws ConversionException {
    if (key instanceof JsonObject fields
        && !fields.names().stream().allMatch(name -> Branches.knows(writer.type(), name))) {
      throw new ConversionException(
          "its schema has several messages, and such a key can only be '%s', which has other fields"
              .formatted(writer.name()),
          Codec.CHOOSE_KEY_MESSAGE);
    }
  }

  /** A key's text does not show whether JSON gave it as a number, which no decimal mark changes. */
  private static void refuseTwoReadings(@Nullable Object key) throws ConversionException {
    for (Object field :
        key instanceof JsonObject fields ? fields.values() : Collections.singletonList(key)) {
      if (field instanceof String text && DecimalMark.POINT.mayGroup(text)) {
        throw new ConversionException(
            Quoted.of(text) + " may be a JSON number, or text with grouped digits",
            "write it as a string without the point");
      }
    }
  }

  private Complaint ofPart(Complaint complaint) {
    return part == WireFormat.Part.KEY ? complaint.after("the key: ") : complaint;
  }

  private void requireHeaderFits(JsonObject cells, Row row) throws BadOrderException {
    if (!cells.names().equals(header)) {
      header = cells.names();
      JsonObject columns = part == WireFormat.Part.VALUE ? requireNonNull(row.columns()) : cells;
      headerProblems =
          converter.problemsWithHeader(writer.type(), columns).stream().map(this::ofPart).toList();
    }
    if (!headerProblems.isEmpty()) {
      throw BadOrderException.ofHeader(headerProblems);
    }
  }

  private record Input(@Nullable Object value, Row.Notation notation) {}

  private Input input(byte[] text, Row row, FieldType type) throws ConversionException {
    if (type == Simple.STRING) {
      return new Input(new String(text, UTF_8), Row.Notation.CELLS);
    }
    if (part == WireFormat.Part.KEY
        && row.notation() != Row.Notation.TEXT
        && !keyHasSeveralUnnamedFields) {
      if (fieldIsUnnamed && !keyNames.isEmpty() && text[0] == '{') {
        throw new ConversionException(
            "it is the whole record", "list only the value of its field " + keyNames.get(0));
      }
      return new Input(
          keyCells(text, type),
          row.notation() == Row.Notation.JSON ? Row.Notation.CELLS : row.notation());
    }
    JsonObject cells = part == WireFormat.Part.VALUE ? row.cells() : null;
    if (cells != null) {
      return new Input(cells, row.notation());
    }
    try {
      return new Input(Converter.parse(text), Row.Notation.JSON);
    } catch (ConversionException e) {
      // A date or a symbol may come without quotes. JSON that is broken is not taken for text.
      String bare = new String(text, UTF_8);
      if (type == Simple.ANY || bare.matches("(?s)\\s*[{\\[\"].*")) {
        throw e;
      }
      return new Input(bare, Row.Notation.CELLS);
    }
  }

  /** A key's fields are text, in JSON too, just as they are in a plain key. */
  private Object keyCells(byte[] key, FieldType type) throws ConversionException {
    List<@Nullable Object> cells = new ArrayList<>();
    if (keyNames.size() > 1 && Converter.parse(key) instanceof JsonObject fields) {
      for (int i = 0; i < fields.size(); i++) {
        cells.add(
            fields.value(i) instanceof JsonNumber number
                ? number.text()
                : String.valueOf(fields.value(i)));
      }
      return new JsonObject(keyNames, cells);
    }
    cells.add(new String(key, UTF_8));
    return type instanceof Struct || (keyNames.size() == 1 && Branches.knows(type, keyNames.get(0)))
        ? new JsonObject(keyNames, cells)
        : new String(key, UTF_8);
  }
}
