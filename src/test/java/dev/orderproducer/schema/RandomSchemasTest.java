package dev.orderproducer.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.ListValue;
import com.google.protobuf.Message;
import com.google.protobuf.StructProto;
import com.google.protobuf.Value;
import com.google.protobuf.WrappersProto;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Row;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Place;
import dev.orderproducer.schema.convert.ConversionOptions;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Random schemas with random values. Each format's own library writes the value, and what we print
 * for those bytes must load to the same bytes.
 */
class RandomSchemasTest {
  /** Some are the names of a union's branches. */
  private static final List<String> WORDS =
      List.of("", "string", "map", "int", "raw", "7", "NaN", "2026-03-04", "AQI=", "é\n\"", "A");

  private Random random;
  private int names;

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private <T> List<T> some(int fewest, Supplier<T> item) {
    return Stream.generate(item).limit(fewest + random.nextInt(3)).toList();
  }

  static byte[] load(SchemaText schema, byte[] json) throws BadOrderException {
    SchemaFlags flags =
        new SchemaFlags(
            false, null, null, null, false, ConversionOptions.NONE, List.of(), false, true);
    return new SchemaSerializer(
            new ChosenSchema("test", schema, false, null, null), WireFormat.Part.VALUE, flags)
        .write(json, new Row.Plain(new Place("test", 1), ""), false, name -> {});
  }

  private static void printsAndLoads(SchemaText.Type type, String text, byte[] bytes)
      throws BadOrderException {
    SchemaText schema = new SchemaText(type, text, Map.of());
    byte[] printed =
        SchemaDecoder.read(
                Codecs.of("test", schema), 1, WireFormat.Part.VALUE, ByteBuffer.wrap(bytes))
            .text();
    assertThat(load(schema, printed))
        .as("%s under %s", new String(printed, UTF_8), text)
        .isEqualTo(bytes);
  }

  @Property(seed = "18", tries = 3000)
  void avro(@ForAll long seed) throws Exception {
    random = new Random(seed);
    Schema schema = record(3);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new GenericDatumWriter<>(schema)
        .write(avroValue(schema), EncoderFactory.get().directBinaryEncoder(bytes, null));
    printsAndLoads(SchemaText.Type.AVRO, schema.toString(), bytes.toByteArray());
  }

  private Schema record(int depth) {
    return Schema.createRecord(
        "R" + names++,
        null,
        "shop",
        false,
        some(1, () -> any(List.of("string", "map", "raw", "id", "ID"))).stream()
            .distinct()
            .map(name -> new Schema.Field(name, avroType(depth - 1)))
            .toList());
  }

  private Schema avroType(int depth) {
    return switch (random.nextInt(depth <= 0 ? 4 : 9)) {
      case 0, 1 ->
          Schema.create(
              Schema.Type.valueOf(
                  any(
                      List.of(
                          "NULL", "BOOLEAN", "INT", "LONG", "FLOAT", "DOUBLE", "STRING",
                          "BYTES"))));
      case 2 ->
          new Schema.Parser()
              .parse(
                  any(List.of(
                          "{'type':'bytes','logicalType':'decimal','precision':20,'scale':2}",
                          "{'type':'int','logicalType':'date'}",
                          "{'type':'long','logicalType':'timestamp-micros'}",
                          "{'type':'long','connect.name':'io.debezium.time.MicroTime'}",
                          "{'type':'bytes','connect.name':'io.debezium.data.Bits'}"))
                      .replace('\'', '"'));
      case 3 -> Schema.createEnum("E" + names++, null, null, List.of("A", "a", "map"));
      case 4 -> Schema.createArray(avroType(depth - 1));
      case 5 -> Schema.createMap(avroType(depth - 1));
      case 6 -> record(depth);
      default ->
          Schema.createUnion(
              List.copyOf(
                  Stream.concat(Stream.of(avroType(0)), some(1, () -> avroType(depth - 1)).stream())
                      .filter(branch -> !branch.isUnion())
                      .collect(
                          toMap(
                              Schema::getFullName,
                              branch -> branch,
                              (one, other) -> one,
                              LinkedHashMap::new))
                      .values()));
    };
  }

  private long number() {
    return random.nextLong() >> random.nextInt(Long.SIZE);
  }

  private double real() {
    return any(
        List.of(
            Double.NaN,
            -0.0,
            7.0,
            random.nextGaussian(),
            Math.scalb(random.nextDouble(), random.nextInt(200) - 100)));
  }

  private Object avroValue(Schema schema) {
    return switch (schema.getType()) {
      case NULL -> null;
      case BOOLEAN -> random.nextBoolean();
      case INT -> (int) number();
      case LONG -> number();
      case FLOAT -> (float) real();
      case DOUBLE -> real();
      case STRING -> any(WORDS);
      case BYTES, FIXED -> ByteBuffer.wrap(BigInteger.valueOf(number()).toByteArray());
      case ENUM -> new GenericData.EnumSymbol(schema, any(schema.getEnumSymbols()));
      case ARRAY -> some(0, () -> avroValue(schema.getElementType()));
      case UNION -> avroValue(any(schema.getTypes()));
      case MAP -> {
        Map<String, Object> map = new HashMap<>();
        some(0, () -> any(WORDS)).forEach(key -> map.put(key, avroValue(schema.getValueType())));
        yield map;
      }
      case RECORD -> {
        GenericRecord record = new GenericData.Record(schema);
        schema.getFields().forEach(field -> record.put(field.pos(), avroValue(field.schema())));
        yield record;
      }
    };
  }

  /** The descriptor is built beside the text, so that our parser is not the judge. */
  @Property(seed = "19", tries = 500)
  void protobuf(@ForAll long seed) throws Exception {
    random = new Random(seed);
    List<String> scalars =
        List.of(
            "double",
            "float",
            "int32",
            "int64",
            "uint32",
            "uint64",
            "sint32",
            "sint64",
            "fixed32",
            "fixed64",
            "sfixed32",
            "sfixed64",
            "bool",
            "string",
            "bytes");
    List<String> messages =
        List.of(
            "O", "google.protobuf.Struct", "google.protobuf.Value", "google.protobuf.Int64Value");
    StringBuilder text =
        new StringBuilder(
            "syntax=\"proto3\"; import \"google/protobuf/struct.proto\"; import"
                + " \"google/protobuf/wrappers.proto\"; message O {");
    DescriptorProto.Builder message = DescriptorProto.newBuilder().setName("O");
    List<Integer> numbers = new ArrayList<>(List.of(1, 2, 15, 16, 2048, 536_870_911));
    Collections.shuffle(numbers, random);
    for (int number : numbers) {
      String type = any(random.nextInt(3) == 0 ? messages : scalars);
      String label = any(List.of("", "optional", "repeated"));
      boolean unpacked = label.equals("repeated") && random.nextBoolean();
      text.append(
          "%s %s f%s = %3$s %s;".formatted(label, type, number, unpacked ? "[packed=false]" : ""));
      FieldDescriptorProto.Builder field =
          message.addFieldBuilder().setName("f" + number).setNumber(number);
      field =
          scalars.contains(type)
              ? field.setType(
                  FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)))
              : field.setTypeName(type);
      if (label.equals("repeated")) {
        field.setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
        if (unpacked) {
          field.getOptionsBuilder().setPacked(false);
        }
      } else if (label.equals("optional")) {
        field.setProto3Optional(true).setOneofIndex(message.getOneofDeclCount());
        message.addOneofDeclBuilder().setName("_f" + number);
      }
    }
    FileDescriptor file =
        FileDescriptor.buildFrom(
            FileDescriptorProto.newBuilder()
                .setName("o.proto")
                .setSyntax("proto3")
                .addMessageType(message)
                .build(),
            new FileDescriptor[] {StructProto.getDescriptor(), WrappersProto.getDescriptor()});
    printsAndLoads(
        SchemaText.Type.PROTOBUF,
        text + "}",
        ArrayUtils.addFirst(
            protobufMessage(file.getMessageTypes().get(0), 2).toByteArray(), (byte) 0));
  }

  private Message protobufMessage(Descriptor type, int depth) {
    if (type.getName().equals("Value") || type.getName().equals("Struct")) {
      return type.getName().equals("Value") ? jsonValue(2) : struct(2);
    }
    DynamicMessage.Builder message = DynamicMessage.newBuilder(type);
    for (FieldDescriptor field : depth < 0 ? List.<FieldDescriptor>of() : type.getFields()) {
      Supplier<Object> value =
          () ->
              switch (field.getJavaType()) {
                case INT -> (int) number();
                case LONG -> number();
                case FLOAT -> (float) real();
                case DOUBLE -> real();
                case BOOLEAN -> random.nextBoolean();
                case STRING -> any(WORDS);
                case BYTE_STRING -> ByteString.copyFromUtf8(any(WORDS));
                case MESSAGE, ENUM -> protobufMessage(field.getMessageType(), depth - 1);
              };
      if (random.nextInt(4) > 0) {
        message.setField(field, field.isRepeated() ? some(0, value) : value.get());
      }
    }
    return message.build();
  }

  private com.google.protobuf.Struct struct(int depth) {
    com.google.protobuf.Struct.Builder struct = com.google.protobuf.Struct.newBuilder();
    some(0, () -> any(WORDS)).forEach(key -> struct.putFields(key, jsonValue(depth - 1)));
    return struct.build();
  }

  private Value jsonValue(int depth) {
    Value.Builder value = Value.newBuilder();
    return (switch (random.nextInt(depth <= 0 ? 4 : 6)) {
          case 0 -> value.setNullValueValue(0);
          case 1 ->
              value.setNumberValue(any(List.of(-0.0, (double) number(), random.nextGaussian())));
          case 2 -> value.setStringValue(any(WORDS));
          case 3 -> value.setBoolValue(random.nextBoolean());
          case 4 -> value.setStructValue(struct(depth));
          default ->
              value.setListValue(
                  ListValue.newBuilder().addAllValues(some(0, () -> jsonValue(depth - 1))));
        })
        .build();
  }

  @Property(seed = "20", tries = 300)
  void jsonSchema(@ForAll long seed) throws Exception {
    random = new Random(seed);
    Instance made = object(3);
    String schema = made.schema().replace('\'', '"');
    String json = made.json().replace('\'', '"');
    assertThat(
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(schema)
                .validate(json, InputFormat.JSON))
        .isEmpty();
    printsAndLoads(SchemaText.Type.JSON, schema, json.getBytes(UTF_8));
  }

  private record Instance(String schema, String json) {}

  private Instance object(int depth) {
    Instance a = instance(depth - 1);
    Instance b = instance(depth - 1);
    return any(
        List.of(
            new Instance(
                "{'properties':{'a':%s,'b':%s,'c':{'default':1}}}"
                    .formatted(a.schema(), b.schema()),
                "{'b':%s, 'a':%s}".formatted(b.json(), a.json())),
            new Instance(
                "{'type':'object','properties':{'a_b':%s},'additionalProperties':%s}"
                    .formatted(a.schema(), b.schema()),
                "{'aB':%s}".formatted(b.json()))));
  }

  private Instance instance(int depth) {
    if (depth <= 0) {
      return any(
          List.of(
              new Instance("{'type':'integer'}", number() + any(List.of("", ".0"))),
              new Instance("{'type':'number'}", random.nextGaussian() + "0"),
              new Instance("{'type':['string','null']}", any(List.of("null", "'\\u00e9'"))),
              new Instance(
                  "{'type':'string','format':'date-time'}", "'2026-03-04T05:06:07.10+02:00'")));
    }
    Instance inner = instance(depth - 1);
    return any(
        List.of(
            inner,
            object(depth),
            new Instance(
                "{'type':'array','items':%s}".formatted(inner.schema()),
                "[%s]".formatted(inner.json())),
            new Instance(
                "{'anyOf':[%s,%s]}".formatted(instance(depth - 1).schema(), inner.schema()),
                inner.json())));
  }
}
