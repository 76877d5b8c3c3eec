package dev.orderproducer.input.json;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Envelopes and large orders on a real broker. */
class EnvelopesIT {
  private static Ended load(String envelopes, Object... flags) {
    return Invoked.pipe(envelopes, "-", "--format", "envelope", "-b", KAFKA.bootstrap(), flags);
  }

  @Test
  void oneTransactionSpansTopicsUnlessATopicIsGiven() {
    String a = KAFKA.topic();
    String b = KAFKA.topic();
    String envelopes =
        "{\"topic\":\"%s\",\"key\":\"k\",\"value\":null}{\"topic\":\"%s\",\"value\":\"\"}"
            .formatted(a, b);
    assertThat(load(envelopes, "-o", "json").exits(0).json().at("/transactions/committed").asInt())
        .isEqualTo(1);
    assertThat(KAFKA.records(a))
        .singleElement()
        .satisfies(record -> assertThat(record.value()).isNull());
    assertThat(KAFKA.records(b))
        .singleElement()
        .satisfies(record -> assertThat(record.value()).isEmpty());
    load(envelopes, "-t", b).commits();
    assertThat(KAFKA.records(b)).hasSize(3);
  }

  @Test
  void aDumpLoadsAsAnEqualTopic() {
    String source = KAFKA.topic(3, Map.of());
    String copy = KAFKA.topic(3, Map.of());
    Random random = new Random(3);
    Supplier<byte[]> bytes =
        () -> {
          byte[] made = new byte[random.nextInt(4)];
          random.nextBytes(made);
          return random.nextInt(5) == 0 ? null : made;
        };
    try (var producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", KAFKA.bootstrap()),
            new ByteArraySerializer(),
            new ByteArraySerializer())) {
      for (int i = 0; i < 500; i++) {
        var record =
            new ProducerRecord<>(
                source,
                random.nextInt(3),
                System.currentTimeMillis() - random.nextInt(100_000),
                bytes.get(),
                bytes.get());
        random
            .ints(random.nextInt(4), 0, 2)
            .forEach(n -> record.headers().add("é" + n, bytes.get()));
        var unused = producer.send(record);
      }
    }
    String dump = Invoked.run("consume", KAFKA.flags(source), "-o", "json").exits(0).out();
    load(dump, "-t", copy, "--preserve", "partition,timestamp").commits();
    assertThat(described(copy)).hasSize(500).isEqualTo(described(source));
  }

  private static List<String> described(String topic) {
    return KAFKA.records(topic).stream()
        .map(
            r ->
                Arrays.deepToString(
                    new Object[] {
                      r.partition(),
                      r.offset(),
                      r.timestamp(),
                      r.key(),
                      r.value(),
                      r.headers().toArray()
                    }))
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "partition, 1, no partition 1",
    "timestamp, 1700000000, milliseconds",
    "timestamp, 17000000000000000, so far ahead"
  })
  void whatTheTopicWouldNotKeepIsRefused(String field, long number, String message) {
    String topic = KAFKA.topic(1, Map.of("message.timestamp.after.max.ms", "3600000"));
    load(
            "{\"value\":1}\n{\"value\":2,\"" + field + "\":" + number + "}",
            "-t",
            topic,
            "--preserve",
            field)
        .exits(2)
        .says("stdin:2: ", message);
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void largeLinesArriveExactlyWithNoFlag() {
    Random random = new Random(4);
    for (int size : new int[] {70_000, 900_000, 5_000_000}) {
      String topic =
          KAFKA.topic(1, size > 1_000_000 ? Map.of("max.message.bytes", "6000000") : Map.of());
      String line =
          random
              .ints(size, '!', '~')
              .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
              .toString();
      Invoked.pipe(line + "\n", KAFKA.flags(topic), "-").commits();
      assertThat(KAFKA.committed(topic)).containsExactly("null=" + line);
    }
  }
}
