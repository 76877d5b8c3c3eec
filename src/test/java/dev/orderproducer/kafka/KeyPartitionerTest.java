package dev.orderproducer.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyPartitionerTest {
  /** Where kcat 1.7.1 puts these keys, of 7 partitions. */
  @ParameterizedTest
  @CsvSource({"murmur2_random, 3, 3, 5", "consistent_random, 3, 6, 1", "fnv1a_random, 4, 3, 6"})
  void itAgreesWithLibrdkafka(String name, int first, int second, int third) {
    KeyPartitioner partitioner = KeyPartitioner.named(name).orElseThrow();
    assertThat(
            Stream.of("c7", "kundé", "order1")
                .map(key -> partitioner.partition(key.getBytes(UTF_8), 7)))
        .containsExactly(first, second, third);
  }
}
