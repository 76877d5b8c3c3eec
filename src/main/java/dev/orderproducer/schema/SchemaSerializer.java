package dev.orderproducer.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.ledger.KeySpelling;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.ConversionOptions;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.TypedKeySpelling;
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

  private final byte[] prefix;
  private final boolean isJson;

  /** Null for the serializer of values. */
  private final @Nullable KeyFields key;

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
    this.key = isKey ? new KeyFields(codec, writer, flags) : null;
  }

  String recordName() {
    return writer.name();
  }

  KeySpelling keySpelling(ConversionOptions options, boolean keepsJsonTypes) {
    return new TypedKeySpelling(writer.type(), requireNonNull(key).names, options, keepsJsonTypes)
        ::of;
  }

  byte[] write(byte[] text, Row row, boolean ordersPassedCheck, Consumer<String> noteDroppedField)
      throws BadOrderException {

    try {
      FieldType type = writer.type();
      Input input = input(text, row, type);
      if (key != null) {
        key.requireOneReading(input.value(), row);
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
    if (key != null && key.comesAsCells(row)) {
      return new Input(
          key.cells(text),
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
}
