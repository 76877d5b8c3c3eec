package dev.orderproducer.format;

import org.jspecify.annotations.Nullable;

/**
 * How to read files: the input flags, as given.
 *
 * @param topic null when the user named none
 */
public record ReadOptions(
    @Nullable String topic,
    @Nullable Format format,
    @Nullable String keySeparator,
    @Nullable String keyField,
    boolean noKey) {

  public static final String DEFAULT_TOPIC = "orders";

  public Format formatOf(String file) {
    return format == null ? Format.of(file) : format;
  }

  public String topicOrDefault() {
    return topic == null ? DEFAULT_TOPIC : topic;
  }
}
