package dev.orderproducer.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.order.WireFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code --key} and {@code --header}: any of the keys, and all of the headers. */
public record RecordFilter(
    List<String> keys,
    List<Map.Entry<String, String>> headers,
    OrderDecoder decoder,
    Function<byte[], String> printed)
    implements Predicate<Order> {
  @Override
  public boolean test(Order order) {
    return headers.stream()
            .allMatch(
                wanted ->
                    order.headers().stream()
                        .anyMatch(
                            header ->
                                header.name().equals(wanted.getKey())
                                    && spells(header.value(), wanted.getValue())))
        && (keys.isEmpty() || isWanted(order.key()) || isWanted(decodedKey(order)));
  }

  private boolean isWanted(byte @Nullable [] key) {
    return key != null
        && keys.stream()
            .anyMatch(
                wanted ->
                    spells(key, wanted)
                        || (wanted.contains("\\") && wanted.equals(printed.apply(key))));
  }

  private static boolean spells(byte @Nullable [] bytes, String text) {
    return Arrays.equals(bytes, text.getBytes(UTF_8));
  }

  private byte @Nullable [] decodedKey(Order order) {
    try {
      OrderDecoder.Decoded key = decoder.decode(order, WireFormat.Part.KEY);
      return key == null ? null : key.text();
    } catch (BadOrderException e) {
      throw new FailureException(
          "Cannot tell whether a record has the key that is asked for, since "
              + e.getMessage()
              + ".");
    }
  }
}
