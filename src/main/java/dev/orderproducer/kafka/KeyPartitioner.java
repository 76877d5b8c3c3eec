package dev.orderproducer.kafka;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.kafka.common.utils.Utils;

/** The ways in which Kafka's clients map a key to a partition, by librdkafka's names. */
public enum KeyPartitioner {
  /** Java's. */
  MURMUR2_RANDOM,
  /** librdkafka's. */
  CONSISTENT_RANDOM,
  /** Sarama's. */
  FNV1A_RANDOM;

  public static Optional<KeyPartitioner> named(String name) {
    return Stream.of(values()).filter(known -> known.toString().equals(name)).findFirst();
  }

  public int partition(byte[] key, int partitions) {
    long hash =
        switch (this) {
          case MURMUR2_RANDOM -> Utils.toPositive(Utils.murmur2(key));
          case CONSISTENT_RANDOM -> {
            CRC32 crc = new CRC32();
            crc.update(key);
            yield crc.getValue();
          }
          case FNV1A_RANDOM -> {
            int fnv = 0x811c9dc5;
            for (byte b : key) {
              fnv = (fnv ^ (b & 0xff)) * 0x01000193;
            }
            yield Math.abs((long) fnv);
          }
        };
    return (int) (hash % partitions);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
