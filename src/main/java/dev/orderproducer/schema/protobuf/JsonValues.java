package dev.orderproducer.schema.protobuf;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonNumber;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.schema.convert.FieldType.Chosen;
import dev.orderproducer.schema.convert.FieldType.Verbatim;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plain JSON as the fields of a google.protobuf.Value, of which one is set. */
final class JsonValues {
  private JsonValues() {}

  static List<?> toFields(@Nullable Object json) throws ConversionException {
    return Arrays.asList(
        json == null ? "NULL_VALUE" : null,
        json instanceof JsonNumber number ? exactDouble(number) : null,
        json instanceof String text ? Json.wellFormed(text, ConversionException::new) : null,
        json instanceof Boolean ? json : null,
        json instanceof JsonObject object ? entries(object) : null,
        json instanceof List<?> items ? items.stream().map(Verbatim::new).toList() : null);
  }

  private static Double exactDouble(JsonNumber number) throws ConversionException {
    BigDecimal exact = Converter.exact(number).stripTrailingZeros();
    double nearest = Double.parseDouble(number.text());
    if (Double.isInfinite(nearest)
        || (BigDecimal.valueOf(nearest).compareTo(exact) != 0
            && new BigDecimal(nearest).round(new MathContext(exact.precision())).compareTo(exact)
                != 0)) {
      throw new ConversionException(
          Quoted.of(number.text()) + " has more digits than the double of a Value holds",
          "give it as a string");
    }
    return nearest;
  }

  private static Map<String, Verbatim> entries(JsonObject object) throws ConversionException {
    if (object.size() == 1
        && object.name(0).matches("(null|number|string|bool|struct|list)_value")) {
      throw new ConversionException(
          "it spells out a Value's fields", "give the plain JSON that it stands for");
    }
    Map<String, Verbatim> entries = new LinkedHashMap<>();
    for (int i = 0; i < object.size(); i++) {
      if (entries.put(
              Json.wellFormed(object.name(i), ConversionException::new),
              new Verbatim(object.value(i)))
          != null) {
        throw new ConversionException("it is given twice").in(object.name(i));
      }
    }
    return entries;
  }

  static Verbatim fromFields(List<Object> fields) throws IOException {
    Object value =
        fields.stream()
            .filter(Chosen.class::isInstance)
            .map(field -> ((Chosen) field).value())
            .findFirst()
            .filter(found -> !(found instanceof Double number) || Double.isFinite(number))
            .orElseThrow(() -> new IOException("it holds a Value that is no JSON"));
    if (value instanceof Map<?, ?> entries) {
      JsonObject object = new JsonObject();
      entries.forEach((name, item) -> object.with((String) name, ((Verbatim) item).json()));
      return new Verbatim(object);
    }
    if (value instanceof List<?> items) {
      return new Verbatim(items.stream().map(item -> ((Verbatim) item).json()).toList());
    }
    return new Verbatim(
        fields.get(0) instanceof Chosen
            ? null
            : value instanceof Double number
                ? new JsonNumber(number.toString().replaceFirst("\\.0$", ""))
                : value);
  }
}
