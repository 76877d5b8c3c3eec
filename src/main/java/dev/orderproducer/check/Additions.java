package dev.orderproducer.check;

import dev.orderproducer.job.Job;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.schema.convert.ConversionOptions;
import dev.orderproducer.schema.convert.TimestampField;
import java.util.List;
import java.util.Optional;

/**
 * What a record gets beside its key and its value: the headers of {@code -H}, and the timestamp of
 * {@code --timestamp-field}.
 */
public record Additions(
    List<Header> headers, Optional<String> timestampField, ConversionOptions conversion) {

  static Additions of(Job job) {
    return new Additions(
        job.headers(),
        job.terms().flags().valueOf(LoadFlag.TIMESTAMP_FIELD),
        job.schemas().flags.conversion());
  }

  /** The last steps of every order. */
  OrderEncoder encoder() {
    return OrderEncoder.adding(headers)
        .andThen(
            timestampField
                .<OrderEncoder>map(name -> new TimestampField(name, conversion))
                .orElse(OrderEncoder.NONE));
  }
}
