package dev.orderproducer.schema;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.LocalRegistry;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two registries that have the same schemas under other ids. */
class SecondRegistryIT {
  private static final LocalRegistry SECOND = new LocalRegistry();

  private final String source = KAFKA.topic();
  private final String target = KAFKA.topic();

  private static String schema(String type, String name, String... fields) {
    IntFunction<String> field =
        i ->
            switch (type) {
              case "AVRO" -> "{'name':'%s','type':'int'}".formatted(fields[i]);
              case "JSON" -> "'%s':{'type':'integer'}".formatted(fields[i]);
              default -> "int32 %s = %s;".formatted(fields[i], i + 1);
            };
    String all =
        IntStream.range(0, fields.length)
            .mapToObj(field)
            .collect(joining(type.equals("PROTOBUF") ? " " : ","));
    return Map.of(
            "AVRO",
            "{'type':'record','name':'%s','fields':[%s]}",
            "JSON",
            "{'title':'%s','properties':{%s}}",
            "PROTOBUF",
            "syntax = 'proto3'; message %s { %s }")
        .get(type)
        .formatted(name, all)
        .replace('\'', '"');
  }

  private static Ended csv(String topic, LocalRegistry registry, String rows, Object... flags) {
    return Invoked.pipe(
        "id,qty,cents\n" + rows,
        KAFKA.flags(topic),
        registry.flags(),
        "-",
        "--format",
        "csv",
        "--key-field",
        "id",
        flags);
  }

  private Ended restore(String dump, Object... flags) {
    return Invoked.pipe(
        dump, KAFKA.flags(target), SECOND.flags(), "-", "--format", "envelope", flags);
  }

  @ParameterizedTest
  @ValueSource(strings = {"AVRO", "JSON", "PROTOBUF"})
  void aDumpGetsTheIdsThatItsSchemasHaveThere(String type) {
    String key = schema(type, "Key", "id");
    String value = schema(type, "Line", "id", "qty", "cents");
    REGISTRY.register(source + "-key", type, key);
    REGISTRY.register(source + "-value", type, value);
    csv(source, REGISTRY, "1,2,1990\n").commits();
    String dump =
        Invoked.run("consume", KAFKA.flags(source), REGISTRY.flags(), "-o", "json").exits(0).out();

    SECOND.register(target + "-value", type, schema(type, "Swapped", "id", "cents", "qty"));
    restore(dump)
        .exits(2)
        .says("no version of " + target + "-key", "register that schema there first");
    restore(dump.replaceAll("\"\\w+_schema\":\"\\w+\",", ""))
        .exits(2)
        .says("the key is framed with the schema id", "make it again with --registry");
    int keyId = SECOND.register(target + "-key", type, key);
    restore(dump).exits(2).says("no version of " + target + "-value");
    int valueId = SECOND.register(target + "-value", type, value);
    SECOND.register(target + "-value", type, schema(type, "Line", "id"));
    String foreign =
        dump.replace("\"partition\":0", "\"partition\":1")
            .replaceFirst("(\"key\":\"(\\\\u0000){3})\\\\u0000", "$1~");
    restore(foreign, "--preserve", "partition").exits(2).says("leave out --preserve partition");
    restore(foreign, "--schema", "none").exits(2).says("does not mean the same");
    restore(dump).commits();

    ConsumerRecord<byte[], byte[]> original = KAFKA.records(source).get(0);
    assertThat(KAFKA.records(target))
        .singleElement()
        .satisfies(
            record -> {
              assertThat(record.key())
                  .isEqualTo(ByteBuffer.wrap(original.key()).putInt(1, keyId).array());
              assertThat(record.value())
                  .isEqualTo(ByteBuffer.wrap(original.value()).putInt(1, valueId).array());
            });
    assertThat(Invoked.run("consume", KAFKA.flags(target), SECOND.flags()).exits(0).lines())
        .containsExactly("{\"id\":1}\t{\"id\":1,\"qty\":2,\"cents\":1990}");
  }
}
